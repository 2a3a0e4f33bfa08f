import { serveScans } from '@touchstone/scan';
import { compileWithoutInlining } from './tune-engine.js';

compileWithoutInlining();
serveScans();
