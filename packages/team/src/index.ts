export { type Imported, type ImportedFile, importExports, readAll, removeSources } from './import-exports.js';
export { findTeammate, ownName } from './person.js';
export { type ExportSummary, writeExport } from './write-export.js';
