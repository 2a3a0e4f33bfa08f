import { InvalidArgumentError, Option } from 'commander';

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, or 0 for any free one.');
}

export const webOption = (): Option => new Option('--web', 'show the run on a local page, which stays up until Ctrl-C');
export const portOption = (): Option =>
  new Option('--port <number>', "the page's port (default: any free one)").argParser(parsePort);
export const noOpenOption = (): Option => new Option('--no-open', 'do not open the page in a browser');
