export { type Environment, expandHome } from './expand-home.js';
export { InputError } from './input-error.js';
export { type LoadSettingsOptions, loadSettings, type Settings } from './load-settings.js';
export { findPlaces, type Places } from './places.js';
export type { SettingsFlags } from './read-layers.js';
export { readTextFile } from './read-text-file.js';
export { type ReadYamlOptions, readYamlFile } from './read-yaml-file.js';
export { replaceFile } from './replace-file.js';
export { appendJson, type JsonPath, removeJson, replaceJson } from './splice-json.js';
