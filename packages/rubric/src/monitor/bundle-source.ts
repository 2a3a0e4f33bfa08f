import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '@touchstone/host';
import { createRedactor, type Redactor } from '@touchstone/redact';
import {
  type BundleParts,
  EVAL_EVENTS_FILE,
  JUDGE_EVENTS_FILE,
  type LineSink,
  type LineSource,
} from '@touchstone/views';
import { FILES } from '../bundle/files.js';
import { type Activity, activityIn } from '../bundle/lock-bundle.js';
import { readManifest } from '../bundle/manifest.js';
import { buildScorecard } from '../scorecard/build-scorecard.js';
import { answerDetail } from './answer-detail.js';
import { BundleReader, type Contents, look } from './bundle-reader.js';
import {
  type Derived,
  type Deriving,
  deriveEvalEvents,
  deriveJudgeEvents,
  NO_FACTS,
  pageScorecard,
} from './derive-events.js';
import { LastRun } from './last-run.js';

export interface BundleSourceOptions {
  readonly folder: string;
  readonly view: 'eval' | 'judge';
  /** A pack to use in place of the bundle's own. */
  readonly packPath?: string;
  /** Follows a file from its start. */
  readonly tail: (path: string) => LineSource;
  /** Lets the views of one bundle read it once for all. */
  readonly reader?: BundleReader;
  /** Masks prompts and answers. The default has the built-in rules. */
  readonly redactor?: Redactor;
}

type Options = BundleSourceOptions & { readonly reader: BundleReader };

const KINDS = {
  eval: {
    events: EVAL_EVENTS_FILE,
    own: FILES.responses,
    rows: [FILES.responses],
    jobs: ['preflight', 'eval'],
    derive: deriveEvalEvents,
  },
  judge: {
    events: JUDGE_EVENTS_FILE,
    own: FILES.judgements,
    rows: [FILES.responses, FILES.judgements, FILES.reports],
    jobs: ['judge'],
    derive: deriveJudgeEvents,
  },
};

/** Files that were copied together differ by less than this. */
const SAME_TIME_MS = 100;
/** A run writes a row and then its event, so a file that has only just fallen behind is given time. */
const GRACE_MS = 1000;
/** A run that takes no lock counts as over once it has written nothing for this long. */
const LONGEST_SILENCE_MS = 600_000;
/** Rows of this size take seconds to read. If the event file will not do in their place, it is at least shown first. */
const LARGE_BYTES = 16 * 1024 * 1024;
const HEAD_START_MS = 3000;
const CUT_RATIONALES =
  'This large bundle is shown from its event file, which holds only the start of each rationale and no notes. Open a verdict or the scorecard to have all of it read.';

/** `judge` once judging has begun, and until then `eval`. Undefined for a folder with no sign of either. */
export function likelyView(folder: string): 'eval' | 'judge' | undefined {
  const has = (...names: string[]): boolean => names.some((name) => existsSync(join(folder, name)));
  if (has(JUDGE_EVENTS_FILE, FILES.judgements, FILES.scores)) return 'judge';
  return has(EVAL_EVENTS_FILE, FILES.responses) ? 'eval' : undefined;
}

/** Makes a function that hands on derived events. While they only grow, only the new ones go. */
function feeder(): (events: Derived['events'], ts: number, sink: LineSink) => void {
  let sent: string[] = [];
  return (events, ts, sink) => {
    const lines = events.map((event) => JSON.stringify({ ...event, ts: undefined }));
    if (sent.some((line, at) => line !== lines[at])) {
      sink.restart();
      sent = [];
    }
    for (const line of lines.slice(sent.length)) sink.accept(`{"ts":${ts},${line.slice(1)}`);
    sent = lines;
  };
}

class BundleSource implements LineSource, BundleParts {
  readonly #options: Options;
  readonly #kind: (typeof KINDS)[keyof typeof KINDS];
  readonly #path: string;
  readonly #lastRun = new LastRun();
  readonly #runLines: LineSource;
  #listing = { at: -1, names: [] as string[], isOurs: false };
  #fromFile: LineSource | undefined;
  #fromRows:
    | { feed: ReturnType<typeof feeder>; contents?: Contents; version?: string; derived?: Omit<Derived, 'events'> }
    | undefined;
  #rowsDueAt: number | undefined;
  #isRunning = false;

  constructor(options: Options) {
    this.#options = options;
    this.#kind = KINDS[options.view];
    this.#path = join(options.reader.folder, this.#kind.events);
    this.#runLines = options.tail(this.#path);
  }

  facts(): Derived['facts'] {
    return this.#fromRows?.derived?.facts ?? NO_FACTS;
  }

  scorecard(): ReturnType<BundleParts['scorecard']> {
    const { bundle } = this.#options.reader.read();
    return this.facts().scorecard ?? (bundle && pageScorecard(buildScorecard(bundle))) ?? undefined;
  }

  answer(id: string): ReturnType<BundleParts['answer']> {
    const { reader, view, redactor = createRedactor() } = this.#options;
    const find = (mayLag: boolean): ReturnType<BundleParts['answer']> =>
      answerDetail(reader.read({ mayLag }), id, (text) => redactor.redact(text));
    const known = find(this.#isRunning);
    return known && (known.verdict || view === 'eval') ? known : find(false);
  }

  async read(sink: LineSink): Promise<string | undefined> {
    const { folder } = this.#options.reader;
    const { names, isOurs } = this.#list();
    if (!names.includes(FILES.responses) && !names.includes(FILES.manifest)) {
      return (await this.#readFile(sink)) ?? (likelyView(folder) ? undefined : describeAbsence(folder));
    }
    // The lock is looked at first: a run writes its last event before it lets go.
    const activity = this.#activity(names);
    await this.#runLines.read(this.#lastRun);
    const { start, end } = this.#lastRun;
    const rows = this.#kind.rows.map((name) => look(join(folder, name)));
    const [rowsAt, eventsAt] = [Math.max(...rows.map(({ mtimeMs }) => mtimeMs)), look(this.#path).mtimeMs];
    const isBehind = rowsAt > eventsAt + SAME_TIME_MS && !(this.#fromFile && Date.now() - rowsAt < GRACE_MS);
    const takesLock = start?.type === 'judge_start' ? start.replayed !== undefined : isOurs;
    const mayBeRunning = !takesLock && Date.now() - Math.max(rowsAt, eventsAt) < LONGEST_SILENCE_MS;
    this.#isRunning = activity !== undefined;

    if (start && activity?.since !== undefined) {
      if (start.ts >= activity.since) return this.#readFile(sink);
    } else if (eventsAt > 0 && !isBehind) {
      const isUnderWay = start && !end && (activity || mayBeRunning);
      const isAllThereIs = !takesLock && !activity && !names.includes(this.#kind.own);
      if (isUnderWay || isAllThereIs) return this.#readFile(sink);
      if (rows.reduce((sum, { size }) => sum + size, 0) > LARGE_BYTES && !this.#fromRows) {
        const notice = await this.#readFile(sink);
        if (this.#fileWillDo(names)) return notice ?? (this.#lastRun.hasCutRationales ? CUT_RATIONALES : undefined);
        this.#rowsDueAt ??= Date.now() + HEAD_START_MS;
        if (Date.now() < this.#rowsDueAt) return notice ?? 'This shows the event file while the bundle itself is read.';
      }
    }
    return this.#readRows(
      sink,
      { activity, mayBeRunning, isLatest: rowsAt <= eventsAt },
      Math.max(rowsAt / 1000, activity?.since ?? 0),
    );
  }

  /** The event file tells of a run that finished, and the scorecard has not been made anew since. */
  #fileWillDo(names: readonly string[]): boolean {
    const { reader, view } = this.#options;
    if (!this.#lastRun.hasFinished) return false;
    if (view === 'eval') return true;
    const isRemade = look(join(reader.folder, FILES.scorecard)).mtimeMs > look(this.#path).mtimeMs + SAME_TIME_MS;
    const hasOtherPack = reader.packPath !== undefined || names.includes(FILES.scorecardPack);
    return !isRemade && !hasOtherPack && !(this.#lastRun.hasCutRationales && reader.hasRead);
  }

  #list(): { names: string[]; isOurs: boolean } {
    const { folder } = this.#options.reader;
    const at = look(folder).mtimeMs;
    // A change in the same tick of the clock as the last listing leaves the folder's time as it was.
    if (at !== this.#listing.at || Math.abs(Date.now() - at) < GRACE_MS) {
      const names = orUndefined(() => readdirSync(folder)) ?? [];
      const isOurs =
        (this.#options.view === 'judge' && names.includes(FILES.notes)) ||
        !!orUndefined(() => readManifest(folder))?.pack_sha256;
      this.#listing = { at, names, isOurs };
    }
    return this.#listing;
  }

  #activity(names: readonly string[]): Activity | undefined {
    const activity = activityIn(this.#options.reader.folder, names);
    return !activity?.job || this.#kind.jobs.includes(activity.job) ? activity : undefined;
  }

  #readFile(sink: LineSink): Promise<string | undefined> {
    if (this.#fromRows) sink.restart();
    this.#fromRows = undefined;
    this.#fromFile ??= this.#options.tail(this.#path);
    return this.#fromFile.read(sink);
  }

  /** Verdicts carry no time, so each gets `ts`, when the rows were last written. */
  #readRows(
    sink: LineSink,
    state: Pick<Deriving, 'activity' | 'mayBeRunning' | 'isLatest'>,
    ts: number,
  ): string | undefined {
    const { reader } = this.#options;
    const contents = reader.read({ mayLag: this.#isRunning });
    if (this.#fromFile) sink.restart();
    [this.#fromFile, this.#rowsDueAt] = [undefined, undefined];
    this.#fromRows ??= { feed: feeder() };
    const version = JSON.stringify([state, this.#lastRun.revision]);
    if (contents !== this.#fromRows.contents || version !== this.#fromRows.version) {
      const { events, ...derived } = this.#kind.derive({
        ...state,
        folder: reader.folder,
        contents,
        lastRun: this.#lastRun,
      });
      this.#fromRows.feed(events, ts, sink);
      Object.assign(this.#fromRows, { contents, version, derived });
    }
    return this.#fromRows.derived?.notice;
  }
}

function describeAbsence(folder: string): string {
  const fault = existsSync(folder) ? `is not a bundle, as it has no ${FILES.responses}` : 'does not exist';
  return `${folder} ${fault}. Check the path given with --bundle; if a run is about to write it, this page fills in by itself.`;
}

/**
 * A bundle as a view sees it. A run under way is followed by its event file. At any other time the rows are the truth,
 * as they are for the scorecard, and the event file adds only how its last run ended. It writes nothing.
 */
export function bundleSource(options: BundleSourceOptions): LineSource & BundleParts {
  return new BundleSource({ ...options, reader: options.reader ?? new BundleReader(options.folder, options.packPath) });
}
