import type { Bundle } from '../bundle/open-bundle.js';
import { cellId } from '../bundle/rows.js';
import { promptsOf } from '../pack/pack-schema.js';
import type { JudgingPlan } from './plan-judging.js';
import { ruleVerdict } from './rule-verdict.js';

type Plan = Omit<JudgingPlan, 'notices'>;

const count = (value: number, noun: string): string => `${value} ${noun}${value === 1 ? '' : 's'}`;

/** The id and version of the pack that the answers were made with. */
export function answeredPack({ manifest, responses, pack: { pack } }: Bundle): { id: string; version: number } {
  const [first] = responses.rows.values();
  return {
    id: manifest.pack_id ?? (first?.pack_id || pack.id),
    version: manifest.pack_version ?? first?.pack_version ?? pack.version,
  };
}

export function isAnotherPack(bundle: Bundle): boolean {
  const { id, version } = answeredPack(bundle);
  return id !== bundle.pack.pack.id || version !== bundle.pack.pack.version;
}

function aboutPackFile({ manifest, displacedPack, pack: { path, sha256 } }: Bundle): string | false {
  if ((manifest.pack_sha256 ?? sha256) !== sha256) {
    return `The pack has changed: ${path} differs from the file that the answers were made with.`;
  }
  return displacedPack !== undefined && `The pack ${path} differs from the bundle's own, ${displacedPack.path}.`;
}

function aboutAnswers({ bundle, outdated }: Plan): (string | false)[] {
  const { pack, path } = bundle.pack;
  const { id, version } = answeredPack(bundle);
  const prompts = promptsOf(pack);
  const strangers = [...bundle.responses.rows.values()].map((row) => row.prompt_id).filter((one) => !prompts.has(one));
  const ids = [...new Set(strangers)];
  return [
    isAnotherPack(bundle)
      ? `The answers were made with pack ${id} version ${version}, but ${path} is ${pack.id} version ${pack.version}.`
      : aboutPackFile(bundle),
    ids.length > 0 &&
      `The pack lacks the prompt of ${count(strangers.length, 'answer')} (${ids.slice(0, 10).join(', ')}${ids.length > 10 ? ', …' : ''}), which cannot be judged.`,
    outdated.size > 0 && `${count(outdated.size, 'answer')} changed after being judged, and will be judged again.`,
  ];
}

function aboutVerdicts({ bundle, kept, groups, pending, rejudge }: Plan, judge: string): (string | false)[] {
  if (rejudge) return [];
  const called = new Set(
    groups.flatMap(({ answers }) => answers.filter((one) => !ruleVerdict(one)).map((one) => cellId(one.response))),
  );
  const notes = kept.filter((verdict) => called.has(cellId(verdict))).map((one) => bundle.notes.rows.get(cellId(one)));
  const judges = notes.map((note) => note?.judge ?? bundle.manifest.judge?.model ?? '');
  const bases = groups.flatMap(({ basis }) => basis ?? []);
  const isOther = (name: string): boolean => name !== '' && name !== judge;
  const earlier = new Set([...judges, ...bases.map((basis) => basis.judge)].filter(isOther));
  const underOtherPack = notes.filter((note) => note?.pack_digest && note.pack_digest !== bundle.pack.digest).length;
  const nameless = judges.filter((name) => name === '').length;
  const keeps = (verdicts: number): string =>
    verdicts > 0 ? ` Keeping ${count(verdicts, 'earlier verdict')}; --rejudge replaces them.` : '';
  return [
    earlier.size > 0 &&
      `The judge has changed from ${[...earlier].join(' and ')} to ${judge}.${keeps(judges.filter(isOther).length)}`,
    (underOtherPack > 0 || bases.some((basis) => basis.pack_digest !== bundle.pack.digest)) &&
      `The pack has changed since this bundle was judged.${keeps(underOtherPack)}`,
    nameless > 0 && pending.length > 0 && `The bundle does not say which model judged it before.${keeps(nameless)}`,
  ];
}

/** Says how the pack, the judge and the answers differ from those that the bundle was made and judged with. */
export function describeChanges(plan: Plan, judge: string): string[] {
  return [...aboutAnswers(plan), ...aboutVerdicts(plan, judge)].filter((notice) => notice !== false);
}
