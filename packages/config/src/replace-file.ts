/** @deprecated Import these from `@touchstone/host`. */
export { renameOver, replaceFile, writeAtomically } from '@touchstone/host';
