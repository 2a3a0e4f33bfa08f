import { environment } from '@touchstone/host';
import { SingleBar } from 'cli-progress';
import { duration } from './format.js';
import { remark, streams } from './terminal.js';

/** Work shorter than this shows nothing. */
const QUIET_MS = 700;
/** Without a terminal, progress is a line this often. */
const LOG_EVERY_MS = 10_000;

/** Progress and time left on standard error: a bar in a terminal, and otherwise an occasional line. */
export class Progress {
  readonly #label: string;
  readonly #started = Date.now();
  readonly #timer: NodeJS.Timeout;
  #bar?: SingleBar;
  #fraction = 0;
  #detail = '';
  #endsAt?: number;

  constructor(label: string) {
    this.#label = label;
    const live = streams().stderr.isTTY && environment().TERM !== 'dumb';
    this.#timer = setInterval(
      () => (live ? this.#draw() : remark(`${label}: ${this.#status()}`)),
      live ? QUIET_MS : LOG_EVERY_MS,
    ).unref();
  }

  update(done: number, total: number, detail = ''): void {
    this.#fraction = total > 0 ? Math.min(1, done / total) : 0;
    this.#detail = detail;
    if (this.#fraction > 0) this.#endsAt = this.#started + (Date.now() - this.#started) / this.#fraction;
  }

  /** Prints a line without tearing the bar. */
  remark(text: string): void {
    this.#clear();
    remark(text);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#clear();
  }

  #clear(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }

  #status(): string {
    const left = (this.#endsAt ?? 0) - Date.now();
    const timing = left > 0 ? `about ${duration(left)} left` : `${duration(Date.now() - this.#started)} so far`;
    return [this.#fraction > 0 && `${Math.floor(this.#fraction * 100)}%`, this.#detail, timing]
      .filter(Boolean)
      .join(', ');
  }

  #draw(): void {
    const payload = { status: this.#status() };
    if (this.#bar) {
      this.#bar.update(this.#fraction, payload);
      return;
    }
    const format = `${this.#label} {bar} {status}`;
    this.#bar = new SingleBar({
      format,
      stream: streams().stderr,
      barsize: 16,
      barCompleteChar: '█',
      barIncompleteChar: '░',
      clearOnComplete: true,
      linewrap: true,
      gracefulExit: false,
    });
    this.#bar.start(1, this.#fraction, payload);
  }
}

/** Runs work with a progress display, and clears it however the work ends. */
export async function withProgress<Result>(
  label: string,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const progress = new Progress(label);
  try {
    return await work(progress);
  } finally {
    progress.stop();
  }
}
