// Deprecated: import each name from the package that it comes from. Programs written against these keep working.
export { decodeText, type Environment, encodingOf, expandHome, renameOver, writeAtomically } from '@touchstone/host';
