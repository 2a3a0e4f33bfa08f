// Packs the CLI into release/, and each library with the siblings that it needs into a folder there.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { manifestOf, root, withDependencies } from './manifests.mjs';
import { runPackageManager } from './run-package-manager.mjs';
import { writeNotices } from './write-notices.mjs';

const LIBRARIES = { judge: 'packages/judge', monitor: 'apps/monitor' };

const siblingsOf = ({ dependencies = {} }) =>
  Object.keys(dependencies).filter((name) => name.startsWith('@touchstone/'));

const release = join(root, 'release');
rmSync(release, { recursive: true, force: true });
writeNotices();
runPackageManager(['pack', '--pack-destination', release]);
for (const [name, folder] of Object.entries(LIBRARIES)) {
  const filters = withDependencies(join(root, folder), siblingsOf).map((each) => `--filter=${manifestOf(each).name}`);
  runPackageManager([...filters, 'pack', '--pack-destination', join(release, name)]);
}
for (const file of readdirSync(release, { recursive: true }))
  if (file.endsWith('.tgz')) console.log(join('release', file));
