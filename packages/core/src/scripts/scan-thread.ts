import { setFlagsFromString } from 'node:v8';
import { serveScans } from '@touchstone/scan';

// Records come in so many shapes that V8 compiles the readers again and again, which inlining makes much dearer.
setFlagsFromString('--no-turbo-inlining');
serveScans();
