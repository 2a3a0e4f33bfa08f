import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { describe, expect, it } from 'vitest';
import { scratchHome } from './world.js';

describe('redact', () => {
  const { secret } = fakeSecret('github-token');
  const text = `cd /Users/morgan/app\r\nuse ${secret} for ticket ACME-4471\n`;

  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 with no byte-order mark', Buffer.from(text, 'utf16le')],
  ])('masks %s and changes nothing else', async (_, input) => {
    const { stdout } = await scratchHome().run(['redact'], { input });
    expect(stdout).toBe('cd /Users/[USER]/app\r\nuse [REDACTED:github-token] for ticket ACME-4471\n');
  });

  it('keeps the byte-order mark of UTF-8', async () => {
    expect((await scratchHome().json(['redact'], { input: '\uFEFFplain' })).text).toBe('\uFEFFplain');
  });

  it("uses the person's own patterns", async () => {
    const scratch = scratchHome();
    scratch.write('touchstone/config.yaml', "redact:\n  patterns:\n    - '(?i)acme-\\d+'\n");
    expect((await scratch.run(['redact'], { input: text })).stdout).toMatch(/for ticket \[REDACTED:[\w-]+\]\n$/);
  });
});
