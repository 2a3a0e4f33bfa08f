import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface SheetProps {
  title: string;
  /** Buttons that stand before Close. */
  actions?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** One item, over the page. As a modal dialog it holds the focus, closes on Escape and gives the focus back. */
export function Sheet({ title, actions, onClose, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // On the dialog itself, the arrow keys scroll it.
    element?.focus();
    element?.addEventListener('mousedown', ({ target, offsetX }) => {
      const onBackdrop = target === element && offsetX < 0;
      if (onBackdrop) element.close();
    });
  }, []);
  return (
    <dialog ref={dialog} class="sheet" aria-label={title} tabIndex={-1} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        {actions}
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {children}
    </dialog>
  );
}
