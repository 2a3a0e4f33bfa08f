import { markdownTable, markdownText, type ScorecardBlock } from '@touchstone/views';
import type { Language } from './describe.js';
import type { Scorecard } from './scorecard.js';
import { scorecardDocument } from './scorecard-document.js';

const bullets = (items: readonly string[]): string => items.map((item) => `- ${markdownText(item)}`).join('\n');

function paragraphs(block: ScorecardBlock): string[] {
  if (block.kind === 'text') return [block.text];
  if (block.kind === 'list') return [bullets(block.items)];
  const { heading, header, rows, figures } = block;
  const table = markdownTable(header, rows, (column) => (figures === 'second' ? column === 1 : column > 0));
  return heading === undefined ? [table] : [`### ${markdownText(heading)}`, table];
}

/** The text of `scorecard.md`. */
export function scorecardMarkdown(scorecard: Scorecard, lang: Language): string {
  const { title, facts, sections } = scorecardDocument(scorecard, lang);
  const run = bullets(facts.map(([label, value]) => `${label}: ${value}`));
  const body = sections.flatMap(({ heading, blocks }) => [`## ${heading}`, ...blocks.flatMap(paragraphs)]);
  return `${[`# Scorecard: ${markdownText(title)}`, run, ...body].join('\n\n')}\n`;
}
