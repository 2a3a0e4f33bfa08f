// Packs the CLI into release/, and the libraries into folders there.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isOurs, locate, manifestOf, root, withDependencies } from './manifests.mjs';
import { runPackageManager } from './run-package-manager.mjs';
import { writeLibraryNotices, writeNotices } from './write-notices.mjs';

const release = join(root, 'release');
const needs = ({ dependencies = {} }) => Object.keys(dependencies);
const withSiblings = (path) =>
  withDependencies(join(root, path), (manifest) => needs(manifest).filter((name) => name.startsWith('@touchstone/')));

/** What a package and its siblings need from a registry, types included, at the installed versions. */
function outsideDependencies(folders) {
  const versions = {};
  for (const folder of folders) {
    const manifest = manifestOf(folder);
    const types = needs(manifest)
      .map((name) => `@types/${name}`)
      .filter((name) => manifest.devDependencies?.[name]);
    for (const name of [...needs(manifest), ...types]) {
      const found = locate(name, folder);
      if (isOurs(found)) continue;
      const { version } = manifestOf(found);
      versions[name] ??= version;
      if (versions[name] !== version) throw new Error(`Packages that share a tarball must use one version of ${name}.`);
    }
  }
  return versions;
}

/** Copies what a package publishes, with other dependencies. npm cannot read the versions that the workspace gives. */
function stage(folder, destination, fields) {
  const { dependencies, devDependencies, peerDependencies, peerDependenciesMeta, scripts, ...manifest } =
    manifestOf(folder);
  for (const path of [...manifest.files, 'README.md']) {
    if (existsSync(join(folder, path))) cpSync(join(folder, path), join(destination, path), { recursive: true });
  }
  cpSync(join(root, 'LICENSE'), join(destination, 'LICENSE'));
  writeFileSync(join(destination, 'package.json'), JSON.stringify({ ...manifest, ...fields }, null, 2));
}

/** One tarball holds a library's siblings. It declares what they need, since npm installs nothing for a bundled package. */
function packWhole(name) {
  const [folder, ...siblings] = withSiblings(`packages/${name}`);
  const cwd = mkdtempSync(join(tmpdir(), 'touchstone-pack-'));
  const bundled = Object.fromEntries(siblings.map(manifestOf).map(({ name, version }) => [name, version]));
  const dependencies = { ...bundled, ...outsideDependencies([folder, ...siblings]) };
  stage(folder, cwd, { dependencies, bundleDependencies: Object.keys(bundled) });
  for (const sibling of siblings) stage(sibling, join(cwd, 'node_modules', manifestOf(sibling).name));
  runPackageManager(['--config.node-linker=hoisted', 'pack', '--pack-destination', join(release, name)], { cwd });
  rmSync(cwd, { recursive: true });
}

rmSync(release, { recursive: true, force: true });
writeNotices();
writeLibraryNotices();
runPackageManager(['pack', '--pack-destination', release]);
packWhole('judge');
packWhole('core');
const all = join(release, 'all');
runPackageManager(['--filter=./packages/*', '--filter=@touchstone/monitor', 'pack', '--pack-destination', all]);
// A program that embeds the monitor imports its siblings too, so they stay tarballs of their own.
for (const { name, version } of withSiblings('apps/monitor').map(manifestOf)) {
  const file = `${name.slice(1).replace('/', '-')}-${version}.tgz`;
  cpSync(join(all, file), join(release, 'monitor', file));
}
for (const file of readdirSync(release, { recursive: true }))
  if (file.endsWith('.tgz')) console.log(join('release', file));
