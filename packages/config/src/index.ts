export { decodeText, type Environment, expandHome, InputError, replaceFile } from '@touchstone/host';
export { findHeader, type Row, readRows } from './files/read-rows.js';
export { readTextFile } from './files/read-text-file.js';
export { appendJson, type JsonPath, removeJson, replaceJson } from './files/splice-json.js';
export { findPlaces, type Places } from './places.js';
export { type LoadSettingsOptions, loadSettings, type Settings } from './settings/load-settings.js';
export type { SettingsFlags } from './settings/read-layers.js';
export { nearestName, plainName } from './suggest-name.js';
export { type ReadYamlOptions, readYamlFile, readYamlText } from './yaml/read-yaml-file.js';
