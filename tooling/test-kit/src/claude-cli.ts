import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const manifest = createRequire(import.meta.url).resolve('@anthropic-ai/claude-code/package.json');

/** The real, pinned `claude` binary. It has this name on every platform. */
export const claudePath: string = join(dirname(manifest), 'bin', 'claude.exe');

/** A whole environment for `claude`: a scratch home, a dummy key, a stand-in's URL, and none of the user's own. */
export function claudeEnvironment({
  home,
  url,
}: {
  readonly home: string;
  readonly url: string;
}): Record<string, string> {
  const { PATH = '', SystemRoot } = process.env;
  return {
    PATH,
    ...(SystemRoot && { SystemRoot }),
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    ANTHROPIC_API_KEY: 'stand-in',
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    DISABLE_AUTOUPDATER: '1',
  };
}
