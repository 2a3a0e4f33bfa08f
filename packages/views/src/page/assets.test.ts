import { expect, test } from 'vitest';
import { html, script, style } from '../../build/assets.mjs';

test('the page needs only its script and style, from beside itself', () => {
  const links = Array.from(html.matchAll(/(?:src|href)="(?!data:)([^"]*)"/g), ([, link]) => link);
  expect(links).toEqual(['page.css', 'page.js']);
  expect(html).not.toMatch(/<style|style=|<script[^>]*>[^<]/);
  expect(script).toContain('EventSource');
  expect(style).toContain('prefers-color-scheme');
  expect(style).not.toMatch(/@import|url\(/);
});
