export { type ListOptions, listSessions } from './list-sessions.js';
export { type ReadSessionOptions, readSession } from './read-session.js';
export { Shelf } from './shelf.js';
