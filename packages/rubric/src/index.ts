export { BundleError } from './bundle/bundle-error.js';
export { type Bundle, bundleFolder, type OpenOptions, openBundle } from './bundle/open-bundle.js';
export type { Cell, Group, Judgement, Report, Response } from './bundle/rows.js';
export { type LoadedPack, loadPack } from './pack/load-pack.js';
export type { Pack } from './pack/pack-schema.js';
