export { decodeText, encodingOf } from './decode-text.js';
export { describeOwnFault, InputError, isOwnFault, orUndefined, PassInputError } from './errors.js';
export { absolutePath, expandHome, isInside, realOrGiven, usablePath } from './paths.js';
export { type Holder, hasLapsed, isDead, thisProcess, touchLock } from './processes.js';
export { shellWord } from './shell-word.js';
export * from './surroundings.js';
export { tailFile } from './tail-file.js';
export { renameOver, replaceFile, writeAtomically } from './write-file.js';
