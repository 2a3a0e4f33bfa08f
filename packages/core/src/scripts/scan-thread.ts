import { serveScans } from '@touchstone/scan';

serveScans();
