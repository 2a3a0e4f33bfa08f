import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { SessionsView } from '../../wire.js';
import { CopyButton } from '../components/basics.js';

export const ViewContext = createContext<SessionsView | null>(null);

/** The view, for the parts of a sheet. */
export const useView = (): SessionsView => useContext(ViewContext) as SessionsView;

/** The browser's time zone, in which the page shows every time and day. */
export const ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A command that reaches this page's store from any terminal. */
const useCommand = (words: string): string => `${useView().program ?? 'touchstone'} ${words}`;

/** A command within a sentence. */
export function Run({ words }: { words: string }) {
  return <code>{useCommand(words)}</code>;
}

/** A command to copy. */
export function Command({ words }: { words: string }) {
  const command = useCommand(words);
  return (
    <div class="command">
      <code>{command}</code>
      <CopyButton label="Copy" text={command} />
    </div>
  );
}
