import type { Measure, Proportion } from '@touchstone/core';
import { number } from '../terminal/format.js';
import { colour } from '../terminal/terminal.js';

const twoPlaces = (value: number): string => value.toFixed(2).replace('-0.00', '0.00');

/** "0.40 (0.15 to 0.65)". */
export function measureText({ value, interval }: Measure, absent = 'not defined'): string {
  return value === null || !interval ? absent : `${twoPlaces(value)} (${interval.map(twoPlaces).join(' to ')})`;
}

/** The figure, and then the counts behind it. */
export function proportionText(share: Proportion, what: string): string {
  return `${measureText(share)}, ${number(share.count)} of ${number(share.of)} ${what}`;
}

/** Lines under a heading, or nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', colour.bold(heading), ...lines] : [];
}
