import { useLayoutEffect, useRef } from 'preact/hooks';
import { isShortcut } from '../../components/filters.js';
import { changePlace } from '../../shell/place.js';
import { undoMark } from './triage.js';

const STEPS: Readonly<Record<string, number>> = { j: 1, k: -1 };

/** The findings of the open problem, or else of the page. */
function listedLinks(): HTMLElement[] {
  const list = document.querySelector('dialog .incidents') ?? document.querySelector('main');
  return [...(list?.querySelectorAll<HTMLElement>('.finding-link') ?? [])];
}

const rowOf = (element: Element | null): Element | null | undefined => element?.closest('tr, .incident');

/** `j` and `k` walk the findings, and `c`, `d` and `u` mark the one that is open, or else the one that has the focus. */
export function useTriageKeys(open: string | undefined): void {
  // A dismissed finding leaves the list while it is still open, so the list is remembered as it was.
  const order = useRef<(string | undefined)[]>([]);
  useLayoutEffect(() => {
    function remember(): void {
      const ids = listedLinks().map(({ dataset }) => dataset.id);
      if (ids.includes(open)) order.current = ids;
    }

    function walk(step: number): void {
      if (open) {
        const index = order.current.indexOf(open);
        const finding = index >= 0 && order.current[index + step];
        if (finding) changePlace({ finding }, { replace: true });
        return;
      }
      const links = listedLinks();
      const index = links.findIndex((link) => rowOf(link) === rowOf(document.activeElement));
      const inSight = links.find((link) => link.getBoundingClientRect().top > 0);
      (index < 0 ? inSight : (links[index + step] ?? links[index]))?.focus();
    }

    function press(event: KeyboardEvent): void {
      if (!isShortcut(event)) return;
      const { key, repeat } = event;
      remember();
      const step = STEPS[key];
      if (step) walk(step);
      if (repeat || !['c', 'd', 'u'].includes(key) || (key === 'u' && undoMark())) return;
      const marks = open
        ? document.querySelector(`.triage-bar [data-finding^="${CSS.escape(open)}"]`)
        : rowOf(document.activeElement);
      const wanted = key === 'u' ? '[aria-pressed=true]' : `[aria-keyshortcuts=${key}][aria-pressed=false]`;
      const button = marks?.querySelector<HTMLElement>(wanted);
      button?.click();
      if (!button || open || key === 'u') return;
      const row = rowOf(button);
      (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector<HTMLElement>('.finding-link')?.focus();
    }

    remember();
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [open]);
}
