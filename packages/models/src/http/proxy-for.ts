import type { Environment } from '@touchstone/host';

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** The proxy that the environment sets for a URL. Only HTTPS uses one, which then sees neither key nor text. */
export function proxyFor({ protocol, hostname }: URL, env: Environment): string | undefined {
  const proxy = env.https_proxy || env.HTTPS_PROXY;
  const exempt = (env.no_proxy ?? env.NO_PROXY ?? '')
    .split(/[,\s]+/)
    .map((entry) => entry.toLowerCase().replace(/^\*?\.|:\d+$/g, ''))
    .some((domain) => domain === '*' || (domain !== '' && `.${hostname}`.endsWith(`.${domain}`)));
  if (!proxy || protocol !== 'https:' || exempt || LOOPBACK.test(hostname)) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
