import { estimateTokens, type Model, ModelError } from '@touchstone/models';

/** A request as a scripted model received it. */
export interface ScriptedCall {
  readonly stage: string;
  readonly system: string;
  readonly user: string;
  /** The ids of the packet's sessions and records, in order. */
  readonly sessions: readonly string[];
  readonly records: readonly string[];
}

/** An object is sent as JSON and a string as it is. An error is thrown. */
export type ScriptedValue = Record<string, unknown> | string | Error;
export type ScriptedReply = ScriptedValue | ((call: ScriptedCall) => ScriptedValue | Promise<ScriptedValue>);

export interface ScriptedModel extends Model {
  readonly calls: readonly ScriptedCall[];
}

const idsOf = (tag: string, packet: string): string[] =>
  Array.from(packet.matchAll(new RegExp(`^<${tag} id="([^"]*)">$`, 'gm')), ([, id = '']) => id);

/**
 * A model for tests. Each stage (`stage_a`, `stage_b`, `review`) has one reply for every call,
 * or a list that is used up in order. A call that the script does not cover fails, and nothing is retried unless
 * `maxRetries` says so.
 *
 * @example
 * const model = scriptedModel({ stage_a: { records: [] } });
 */
export function scriptedModel(
  script: Readonly<Record<string, ScriptedReply | readonly ScriptedReply[]>>,
  settings: Partial<Pick<Model, 'name' | 'price' | 'contextTokens' | 'maxRetries'>> = {},
): ScriptedModel {
  const calls: ScriptedCall[] = [];
  return {
    name: 'scripted',
    destination: 'a scripted model',
    maxRetries: 0,
    ...settings,
    calls,
    async generate({ system, user, schema: { name: stage }, signal }) {
      signal?.throwIfAborted();
      const number = calls.filter((call) => call.stage === stage).length;
      const call = { stage, system, user, sessions: idsOf('session', user), records: idsOf('record', user) };
      calls.push(call);
      const replies = script[stage];
      const reply: ScriptedReply | undefined = Array.isArray(replies) ? replies[number] : replies;
      if (reply === undefined) {
        throw new ModelError('setup', `The script has no reply for ${stage} call ${number + 1}: add one.`);
      }
      const value = typeof reply === 'function' ? await reply(call) : reply;
      if (value instanceof Error) throw value;
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return { text, usage: { inputTokens: estimateTokens(system + user), outputTokens: estimateTokens(text) } };
    },
  };
}
