import { Content } from '@adobe/react-spectrum/Content';
import { Dialog } from '@adobe/react-spectrum/Dialog';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { Heading } from '@adobe/react-spectrum/Heading';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { PhotoViewerRef } from './photo-viewer.machine';
import { photosText as text } from './photos.text';

export function PhotoViewer({ viewer }: { viewer: PhotoViewerRef }): ReactNode {
  const url = useSelector(viewer, ({ context }) => context.url);
  return (
    <DialogContainer isDismissable onDismiss={() => viewer.send({ type: 'viewer.close' })}>
      <Dialog UNSAFE_className="app-dialog photo-viewer">
        <Heading>{text.viewer}</Heading>
        <Content>
          <img src={url} alt="" />
          <a href={url} download>
            {text.download}
          </a>
        </Content>
      </Dialog>
    </DialogContainer>
  );
}
