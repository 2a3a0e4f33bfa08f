export { decodeText, encodingOf } from './decode-text.js';
export { type Environment, expandHome } from './expand-home.js';
export { renameOver } from './rename-over.js';
export { writeAtomically } from './write-atomically.js';
