import { useSelector } from '@xstate/react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { PhotoViewerRef } from '../browser/photo-viewer.machine';
import { useBackToClose } from '../browser/use-back-to-close';
import { Icon } from './Icon';
import { text } from './site-chat.text';

export function PhotoViewer({ viewer }: { viewer: PhotoViewerRef }): ReactNode {
  const url = useSelector(viewer, (snapshot) => snapshot.matches('open') && snapshot.context.url);
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => viewer.send({ type: 'viewer.close' });
  useBackToClose(Boolean(url), close);

  // The element stays on the page, since only its own `close` hands the focus back.
  useLayoutEffect(() => {
    if (url) dialog.current?.showModal();
    else dialog.current?.close();
  }, [url]);

  return (
    <dialog
      ref={dialog}
      className="viewer"
      aria-label={text.photo.viewer}
      onClose={({ currentTarget }) => currentTarget.open || close()}
      onClick={close}
    >
      <button type="button" className="icon-button" aria-label={text.photo.close} onClick={close}>
        <Icon name="close" />
      </button>
      {url && <img src={url} alt={text.photo.viewer} />}
    </dialog>
  );
}
