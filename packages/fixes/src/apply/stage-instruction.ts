import { hasMask } from '@touchstone/redact';
import type { Agent } from '@touchstone/transcripts';
import type { Instruction } from '../propose/proposal.js';
import { ITEM, sectionsOf } from './outline.js';
import { markOf, placesOf, type Span, squeeze } from './passage.js';
import { addRule, type Edit, proseSpans, rewrite, sectionUnder } from './place-rule.js';
import type { ProjectFiles } from './project-files.js';
import { projectReaders, type Reader, realName } from './readers.js';
import type { Staged } from './receipt.js';
import { type Point, rulePoints } from './rule-line.js';

type Wording = Omit<Instruction, 'general'>;

/** A file that the agent loads. */
interface Loaded {
  readonly file: string;
  readonly text: string;
  readonly isRead: (span: Span) => boolean;
}

/** The one place where a passage stands, or else why there is none. */
function locate(passage: string, loaded: readonly Loaded[]): (Loaded & { span: Span }) | string {
  if (hasMask(passage)) return 'holds masked text';
  const [found, ...others] = loaded.flatMap((one) =>
    proseSpans(one.text, passage.replace(ITEM, '')).map((span) => ({ ...one, span })),
  );
  if (others.length > 0) return 'stands in more than one place';
  return found ?? "is not among the rules in the agent's files";
}

function stageOne(reader: Reader, wording: Wording, points: readonly Point[], files: ProjectFiles): Staged {
  const { limit = Infinity } = reader;
  const home = realName(files, reader.home);
  const loaded = [...new Set([home, ...reader.loaded])].map((file): Loaded => {
    const text = files.read(file) ?? reader.opening ?? '';
    return { file, text, isRead: ({ to }) => Buffer.byteLength(text.slice(0, to)) <= limit };
  });
  const isGeneral = ({ file, text }: Loaded): boolean => file === home || !/^---\s.*?^paths:/ms.test(text);
  const passage = wording.replaces.trim();
  const old = passage ? locate(passage, loaded) : undefined;
  const target = typeof old === 'object' ? old : undefined;

  // What stands inside the old passage goes with it.
  const stays = (file: string, { from, to }: Span): boolean =>
    file !== target?.file || from < target.span.from || to > target.span.to;
  const holder = (point: Point): Loaded | undefined =>
    loaded
      .filter((one) => isGeneral(one) || one.file === target?.file)
      .find(({ file, text, isRead }) =>
        proseSpans(text, point.text.replace(/\.$/, '')).some(
          (span) => isRead(span) && stays(file, span) && isSentence(text, span),
        ),
      );
  const isNested = points.some(({ marker }) => marker);
  const missing = points.filter((point) => !holder(point));
  const there = missing.length === 0 ? holder(points[0] as Point)?.file : undefined;
  const fresh = isNested ? points : missing;
  const rewritten = target && !there ? rewrite(target.text, target.span, fresh) : undefined;
  const same =
    there ?? (rewritten && target && squeeze(rewritten.text) === squeeze(target.text) ? target.file : undefined);
  if (same) {
    const isJustWritten = files.changes.some(({ file }) => file === same);
    return { additions: [], notes: isJustWritten ? [] : [`${same} already says this.`] };
  }

  const write = (file: string, { text, written, at, was }: Edit, notes: string[]): Staged => {
    files.write(file, text);
    if (Buffer.byteLength(text) > limit)
      notes.push(
        `Codex reads only the first ${limit} bytes of ${file}. The rule is placed within them, and the file's end is not read: shorten it, or raise project_doc_max_bytes.`,
      );
    if (file === home && reader.note) notes.push(reader.note);
    const added = { file, at, passage: { ...markOf(written), was } };
    return { additions: [{ ...added, twins: Math.max(0, placesOf(text, added).length - 1) }], notes };
  };
  if (target && rewritten && rewritten.end <= limit) return write(target.file, rewritten, []);

  const why = target ? (rewritten ? 'is past what Codex reads' : 'is bound up with a heading, code or an import') : old;
  const headed = loaded.find(
    (one) => isGeneral(one) && one.file !== 'CLAUDE.local.md' && sectionUnder(sectionsOf(one.text), wording.heading),
  );
  const { file, text } = headed ?? (loaded[0] as Loaded);
  const added = addRule(text, fresh, wording.heading, limit);
  const notes = why ? [`The passage to replace ${why}, so the rule is added to ${file} and replaces nothing.`] : [];
  if (added.end <= limit) return write(file, added, notes);
  return {
    additions: [],
    notes: [`Codex reads only ${limit} bytes of ${file}: raise project_doc_max_bytes to make room.`],
  };
}

/** Whether words stand by themselves: "Push to main" is not said by "Never push to main". */
function isSentence(text: string, { from, to }: Span): boolean {
  const [before, after] = [text.slice(Math.max(0, from - 40), from), text.slice(to, to + 40)];
  return /(?:^|[\n.!?:)*+>\uFEFF-])\s*$/.test(before) && /^(?:[.!*]|[ \t]*(?:\r?\n|$))/.test(after);
}

/** Puts an instruction where each of these readers will see it, in memory. */
export function stageFor(readers: readonly Reader[], wording: Wording, files: ProjectFiles): Staged {
  const points = rulePoints(wording.text);
  if (points.length === 0) return { additions: [], notes: ['The instruction holds no words, so it is left out.'] };
  const parts = readers.map((reader) => stageOne(reader, wording, points, files));
  return {
    additions: parts.flatMap((part) => part.additions),
    notes: [...new Set(parts.flatMap((part) => part.notes))],
  };
}

/** Rewrites or adds a rule in the project's files that these agents load, in memory. */
export function stageInstruction(
  instruction: Wording,
  { files, agents }: { readonly files: ProjectFiles; readonly agents: readonly Agent[] },
): Staged {
  return stageFor(projectReaders(files, agents), instruction, files);
}
