import { useEffect, useState } from 'preact/hooks';
import { useFetched } from './use-fetched.js';

/** As `useFetched`, for a route that answers before its work is done. It asks again until that is. */
export function useUnfinished<Value>(url: string, revision: unknown, isUnfinished: (value: Value) => boolean) {
  const [round, setRound] = useState(0);
  const fetched = useFetched<Value>(url, `${revision} ${round}`);
  useEffect(() => {
    if (fetched?.reply.ok && isUnfinished(fetched.reply.value)) setRound(round + 1);
  }, [fetched]);
  return fetched;
}
