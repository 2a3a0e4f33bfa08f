import { useEffect, useRef } from 'preact/hooks';
import { isShortcut } from '../components/filters.js';

/** Moves the focus to the next or previous step. With none in focus, it takes the first that is in sight. */
export function focusStep(by: 1 | -1): void {
  const steps = [...document.querySelectorAll<HTMLElement>('.step')];
  const current = steps.findIndex((step) => step.contains(document.activeElement));
  const next = current < 0 ? steps.find((step) => step.getBoundingClientRect().top > 110) : steps[current + by];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

/** Binds single keys, except while the person types or a sheet is open. */
export function useReaderKeys(actions: Readonly<Record<string, () => void>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = latest.current[event.key];
      if (!action || !isShortcut(event) || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
