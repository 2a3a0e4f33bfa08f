import { asText, asTime, isObject, type JsonObject } from '../json.js';

/** A line of a rollout, in the shape of the current versions. */
export interface Envelope {
  readonly type: string;
  readonly payload: JsonObject;
  readonly at?: string;
  /** The oldest versions write their header and items with no envelope. */
  readonly bare?: true;
}

/** Wraps a record of any version. */
export function envelopeOf(record: JsonObject): Envelope {
  const { type, payload } = record;
  const at = asTime(record.timestamp);
  if (isObject(payload)) return { type: asText(type), payload, at };
  if (record.record_type === 'state') return { type: 'state', payload: {}, bare: true };
  const isHeader = type === undefined && at && asText(record.id) && !('role' in record);
  return { type: isHeader ? 'session_meta' : 'response_item', payload: record, at, bare: true };
}
