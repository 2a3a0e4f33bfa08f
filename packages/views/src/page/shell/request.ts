import { type Refusal, TOKEN_PARAMETER } from '../../wire.js';

/** A URL beside the page, with the page's token. Empty parameters are left out. */
export function routeUrl(route: string, parameters: Readonly<Record<string, string | undefined>> = {}): string {
  const all = { ...parameters, [TOKEN_PARAMETER]: new URLSearchParams(location.search).get(TOKEN_PARAMETER) };
  const query = new URLSearchParams(Object.entries(all).filter((entry): entry is [string, string] => !!entry[1]));
  return `${route}?${query}`;
}

/** `status` is 0 when the monitor did not answer. */
export type Reply<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly status: number; readonly error: string };

const PATIENCE_MS = 15_000;

export async function request<Value>(url: string): Promise<Reply<Value>> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return { ok: true, value: await response.json() };
    const { error }: Refusal = await response.json().catch(() => ({ error: `Status ${response.status}.` }));
    return { ok: false, status: response.status, error };
  } catch {
    return { ok: false, status: 0, error: 'The monitor does not answer.' };
  }
}
