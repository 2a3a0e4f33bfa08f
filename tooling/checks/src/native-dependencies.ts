import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** The native modules among all that the package in a folder depends on, however indirectly. */
export function nativeDependencies(start: string): string[] {
  const folders = new Set([start]);
  const native: string[] = [];
  for (const folder of folders) {
    const file = join(folder, 'package.json');
    const { name, dependencies, optionalDependencies, cpu, napi } = JSON.parse(readFileSync(file, 'utf8'));
    if (cpu || napi || readdirSync(folder).some((entry) => /^binding\.gyp$|^prebuilds$|\.node$/.test(entry))) {
      native.push(name);
    }
    const searched = createRequire(file).resolve.paths('any-package') ?? [];
    for (const dependency of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = searched.map((modules) => join(modules, dependency)).find(existsSync);
      if (found) folders.add(realpathSync(found));
    }
  }
  return native;
}
