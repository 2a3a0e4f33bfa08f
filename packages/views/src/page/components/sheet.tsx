import type { FunctionComponent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { words } from '../../format.js';
import { changePlace, linkTo, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';
import { CopyButton, Empty } from './basics.js';

interface SheetProps<Item> {
  /** The item's route, and its key in the place. */
  kind: string;
  id: string;
  revision: unknown;
  /** Further parameters of the route. */
  parameters?: Readonly<Record<string, string | undefined>>;
  /** Further keys of the place that close with it. */
  owns?: readonly string[];
  Body: FunctionComponent<Item>;
}

/** One item, over the page. As a modal dialog it holds the focus, closes on Escape and gives the focus back. */
export function Sheet<Item extends { title: string }>({
  kind,
  id,
  revision,
  parameters,
  owns = [],
  Body,
}: SheetProps<Item>) {
  const reply = useFetched<Item>(routeUrl(kind, { ...parameters, id }), revision)?.reply;
  const title = reply?.ok ? reply.value.title : words(kind);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = document.activeElement as HTMLElement | null;
    element?.showModal();
    // On the dialog itself, the arrow keys scroll it.
    element?.focus();
    element?.addEventListener('mousedown', ({ target, offsetX }) => {
      const onBackdrop = target === element && offsetX < 0;
      if (onBackdrop) element.close();
    });
    // Back removes the dialog without closing it.
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog
      ref={dialog}
      class="sheet"
      aria-label={title}
      tabIndex={-1}
      onClose={() => changePlace(Object.fromEntries([kind, ...owns].map((key) => [key, ''])))}
    >
      <header>
        <h2>{title}</h2>
        <CopyButton label="Copy link" text={new URL(linkTo(usePlace()), location.href).href} />
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {reply?.ok && <Body {...reply.value} />}
      {reply?.ok === false && <Empty title={`This ${kind} cannot be shown`}>{reply.error}</Empty>}
    </dialog>
  );
}
