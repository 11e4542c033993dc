import { Content } from '@adobe/react-spectrum/Content';
import { Dialog } from '@adobe/react-spectrum/Dialog';
import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { Divider } from '@adobe/react-spectrum/Divider';
import { Heading } from '@adobe/react-spectrum/Heading';
import type { ReactNode } from 'react';
import './form-dialog.css';

/** A small dialog with nothing to confirm. */
export function Sheet({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <DialogContainer isDismissable onDismiss={onClose}>
      <Dialog size="M" UNSAFE_className="app-dialog">
        <Heading>{title}</Heading>
        <Divider />
        <Content>
          <div className="form">{children}</div>
        </Content>
      </Dialog>
    </DialogContainer>
  );
}
