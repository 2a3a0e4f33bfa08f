import { hash } from 'node:crypto';
import type { Finding } from '@touchstone/judge';
import type { JudgedSession } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { LABEL, LIMITS, type LineOf } from './format.js';

type Account = Omit<LineOf<'finding'>, 'type' | 'problem' | 'mark' | 'foundAt'>;
type Coverage = Omit<LineOf<'session'>, 'type' | 'project'>;

/** What could drive a terminal or reorder a line, and half a character. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]|\p{Cs}/gu;

/** A time of a log as an export writes it. */
export function isoTime(given: string | number | null | undefined): string | null {
  const iso = new Date(given ?? Number.NaN).toJSON();
  return /^\d{4}-/.test(iso ?? '') ? iso : null;
}

/** Makes text fit to leave this machine or to enter it: masked by today's rules, inert, and within the limits. */
export class Cleaner {
  readonly #redactor: Redactor;
  readonly #names = new Map<string, string>();
  readonly #labels = new Map<string, string>();

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  text(given: string, limit: number = LIMITS.text): string {
    // The rules see through colour codes, so they go first.
    const masked = this.#redactor.redact(given);
    const fitting =
      masked.length > limit ? `${this.#redactor.cut(masked, { head: limit - 1, tail: 0 }).head}…` : masked;
    return fitting.replace(/\r\n?/g, '\n').replace(UNSAFE, '\uFFFD');
  }

  /** A short text on one line. The same few come again and again. */
  name(given: string): string {
    const name = this.#names.get(given) ?? this.text(given.normalize('NFC').replace(/\s+/g, ' ').trim(), LIMITS.name);
    this.#names.set(given, name);
    return name;
  }

  /** An id as it stands, or its hash where it could carry markup or a secret. */
  label(id: string): string {
    if (/^[\da-f]{16}$/.test(id)) return id;
    const label =
      this.#labels.get(id) ??
      (LABEL.test(id) && this.#redactor.redact(id) === id ? id : hash('sha256', id).slice(0, 16));
    this.#labels.set(id, label);
    return label;
  }

  session(session: Omit<JudgedSession, 'projectId'>): Coverage {
    const { turns = 0, partial, automated, instructed, agent, agentVersion, agentModel } = session;
    return {
      id: this.label(session.id),
      startedAt: isoTime(session.startedAt),
      lastActiveAt: isoTime(session.lastActiveAt),
      ...{ turns, partial, automated, instructed },
      agent: agent && this.name(agent),
      agentVersion: agentVersion && this.name(agentVersion),
      agentModel: agentModel && this.name(agentModel),
    };
  }

  /** Each field is named, so that nothing else of a finding goes with it. Of an instruction file, only its name does. */
  finding(finding: Omit<Finding, 'context' | 'quotes'>): Account {
    const { id, turn, act, dimension, severity, resolved, expectation, cause, verified } = finding;
    return {
      id,
      session: this.label(finding.session),
      at: isoTime(finding.at) ?? new Date(0).toISOString(),
      turn,
      act: { key: this.label(act.key), position: act.position, moment: this.label(act.moment) },
      dimension,
      secondary: [...finding.secondary],
      severity,
      title: this.text(finding.title),
      said: this.text(finding.said),
      diverged: this.text(finding.diverged),
      reasoning: this.text(finding.reasoning),
      resolved,
      evidence: finding.evidence.slice(0, LIMITS.list).map((quote) => ({
        text: this.text(quote.text),
        turn: quote.turn,
        speaker: quote.speaker,
        key: this.label(quote.key),
        position: quote.position,
      })),
      expectation: expectation && {
        source: expectation.source,
        quote: this.text(expectation.quote),
        turn: expectation.turn,
        path: expectation.path && this.name(expectation.path.split(/[\\/]/).at(-1) ?? ''),
      },
      fix: this.text(finding.fix),
      cause: cause && this.name(cause),
      model: this.name(finding.model),
      promptVersion: this.name(finding.promptVersion),
      verified,
    };
  }
}
