import { serveScans } from '@touchstone/pipeline';
import { compileWithoutInlining } from './tune-engine.js';

compileWithoutInlining();
serveScans();
