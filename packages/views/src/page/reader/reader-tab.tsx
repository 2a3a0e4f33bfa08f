import './reader.css';
import type { SessionsView } from '../../wire.js';
import { usePlace } from '../shell/place.js';
import { SessionList } from './session-list.js';
import { SessionReader } from './session-reader.js';

export function ReaderTab({ view: { revision } }: { view: SessionsView }) {
  const { session } = usePlace();
  return session ? (
    <SessionReader key={session} id={session} revision={revision} />
  ) : (
    <SessionList revision={revision} />
  );
}
