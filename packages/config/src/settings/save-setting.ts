import { existsSync, readFileSync } from 'node:fs';
import { decodeText, replaceFile } from '@touchstone/host';
import { parseDocument } from 'yaml';
import { findPlaces } from '../places.js';

/** Sets one key of `config.yaml`, keeping its comments. Returns the file's path. */
export function saveSetting(key: string, value: boolean): string {
  const { configFile } = findPlaces();
  const document = parseDocument(existsSync(configFile) ? decodeText(readFileSync(configFile)) : '');
  document.set(key, value);
  replaceFile(configFile, document.toString({ lineWidth: 0 }));
  return configFile;
}
