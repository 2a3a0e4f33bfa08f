import { setFlagsFromString } from 'node:v8';
import { serveScans } from '@touchstone/pipeline';

// Records come in so many shapes that V8 compiles the readers again and again, in each thread. With their callees
// inlined, that takes a fifth of a scan's processor time, which the quicker code does not win back.
setFlagsFromString('--no-turbo-inlining');
serveScans();
