import { serveScans } from '@touchstone/pipeline';

serveScans();
