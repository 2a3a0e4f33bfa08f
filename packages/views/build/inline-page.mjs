import { fileURLToPath } from 'node:url';

const source = new URL('assets.mjs', import.meta.url);

/** An esbuild plugin that puts the built page in a bundle, in place of the code that builds it. */
export const inlinePage = {
  name: 'inline-page',
  setup(bundler) {
    bundler.onLoad({ filter: /assets\.mjs$/ }, async ({ path }) => {
      if (path !== fileURLToPath(source)) return undefined;
      const assets = Object.entries(await import(source.href));
      return { contents: assets.map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};`).join('\n') };
    });
  },
};
