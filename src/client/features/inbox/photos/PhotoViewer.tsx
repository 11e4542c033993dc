import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Dialog } from '@adobe/react-spectrum/Dialog';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import Close from '@spectrum-icons/workflow/Close';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { PhotoViewerRef } from '../../../../browser/photo-viewer.machine';
import { useBackToClose } from '../../../../browser/use-back-to-close';
import { photosText as text } from './photos.text';
import './photo-viewer.css';

export function PhotoViewer({ viewer }: { viewer: PhotoViewerRef }): ReactNode {
  const url = useSelector(viewer, ({ context }) => context.url);
  const close = (): void => viewer.send({ type: 'viewer.close' });
  useBackToClose(true, close);
  return (
    <DialogContainer type="fullscreenTakeover" onDismiss={close}>
      <Dialog aria-label={text.viewer}>
        <div className="photo-viewer">
          <div className="photo-viewer__bar">
            <a className="focusable" href={url} download>
              {text.download}
            </a>
            <ActionButton staticColor="white" aria-label={text.close} onPress={close}>
              <Close />
            </ActionButton>
          </div>
          <img src={url} alt="" onClick={close} />
        </div>
      </Dialog>
    </DialogContainer>
  );
}
