import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isOurs, locate, manifestOf, root, withDependencies } from './manifests.mjs';

const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)(?:[-.](?!.*\.(?:[cm]?[jt]s|map)$).*)?$/i;
const NOT_BUNDLED = /^(?:@types\/.*|@touchstone\/test-kit|better-sqlite3)$/;
/** The monitor's page is built ahead, so what it holds is not among the dependencies of its package. */
const IN_THE_PAGE = ['preact'];
/** The MCP SDK has copied these into its own files without their licences. This package depends on them for those. */
const IN_THE_SDK = ['ajv', 'ajv-formats', 'content-type'];
/** The bundler puts a few lines of its own into the script that scans in a thread. */
const bundler = () => locate('tsup', root);

function bundledBy({ name, dependencies, devDependencies }) {
  const names = Object.keys({ ...dependencies, ...(name === '@touchstone/cli' && devDependencies) });
  return [...names, ...(name === '@touchstone/views' ? IN_THE_PAGE : [])].filter((name) => !NOT_BUNDLED.test(name));
}

function noticeOf(folder) {
  const { name, version, license, author } = manifestOf(folder);
  // Subfolders hold the licences of code that the library has itself copied in.
  const texts = readdirSync(folder, { recursive: true })
    .filter((path) => LICENCE_FILE.test(basename(path)) && !path.includes('node_modules'))
    .sort()
    .map((path) => readFileSync(join(folder, path), 'utf8').trim());
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} states no licence, so it cannot be shipped in a bundle.`);
    const by = author ? `By ${author.name ?? author}. ` : '';
    texts.push(`${by}Its package has no licence file. The terms are at https://spdx.org/licenses/${license}.html`);
  }
  return [`${'='.repeat(80)}\n${name} ${version} (${license})`, ...new Set(texts)].join('\n\n');
}

function write(destination, folders) {
  const notices = folders.filter((folder) => !isOurs(folder)).map(noticeOf);
  const text = ['This package includes code from these libraries.', ...new Set(notices.sort())].join('\n\n');
  writeFileSync(join(root, destination, 'THIRD-PARTY-NOTICES.txt'), `${text}\n`);
}

/** Writes the licences of bundled libraries into the CLI's package. */
export function writeNotices() {
  const inSdk = (manifest) => (manifest.name === '@touchstone/packaging' ? IN_THE_SDK : bundledBy(manifest));
  write('.', [
    ...withDependencies(join(root, 'apps/cli'), bundledBy),
    ...withDependencies(join(root, 'tooling/packaging'), inSdk),
    bundler(),
  ]);
}

/** Writes them into the libraries that bundle any: the views for the page, and core for the scripts that it ships. */
export function writeLibraryNotices() {
  const inPage = (manifest) => (manifest.name === '@touchstone/views' ? IN_THE_PAGE : bundledBy(manifest));
  write('packages/views', withDependencies(join(root, 'packages/views'), inPage));
  write('packages/core/dist', [...withDependencies(join(root, 'packages/core'), bundledBy), bundler()]);
}
