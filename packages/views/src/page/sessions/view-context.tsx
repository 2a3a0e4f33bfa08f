import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { SessionsView } from '../../wire.js';
import { CopyButton } from '../components/basics.js';

export const ViewContext = createContext<SessionsView | null>(null);

/** The view, for the parts of a sheet. */
export const useView = (): SessionsView => useContext(ViewContext) as SessionsView;

/** The browser's time zone, in which the page shows every time and day. */
export const ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A command for the person's own sessions, within a sentence. It names this page's store, unless that holds samples. */
export function Run({ words }: { words: string }) {
  const { program, samples } = useView();
  return <code>{`${(!samples && program) || 'touchstone'} ${words}`}</code>;
}

/** A command to copy, which reaches this page's store from any terminal. */
export function Command({ words }: { words: string }) {
  const command = `${useView().program ?? 'touchstone'} ${words}`;
  return (
    <div class="command">
      <code>{command}</code>
      <CopyButton label="Copy" text={command} />
    </div>
  );
}
