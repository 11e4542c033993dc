import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Dialog } from '@adobe/react-spectrum/Dialog';
import { DialogTrigger } from '@adobe/react-spectrum/DialogTrigger';
import Close from '@spectrum-icons/workflow/Close';
import type { ReactNode } from 'react';
import { useIsNarrow } from './use-is-narrow';
import './side-panel.css';

interface Props {
  title: string;
  closeLabel: string;
  onClose: () => void;
  children: ReactNode;
}

/** A column beside the conversation, or a tray over it on a narrow screen. */
export function SidePanel({ title, closeLabel, onClose, children }: Props): ReactNode {
  const content = (
    <div className="side-panel__content">
      <div className="side-panel__header">
        <h2>{title}</h2>
        <ActionButton isQuiet aria-label={closeLabel} onPress={onClose}>
          <Close />
        </ActionButton>
      </div>
      <div className="side-panel__body">{children}</div>
    </div>
  );

  if (!useIsNarrow()) {
    return (
      <aside className="side-panel" aria-label={title}>
        {content}
      </aside>
    );
  }
  // Only DialogTrigger makes a tray; with the state controlled, it needs no visible trigger.
  return (
    <DialogTrigger type="tray" isOpen onOpenChange={onClose}>
      <ActionButton isHidden />
      <Dialog aria-label={title} UNSAFE_className="app-dialog side-panel--tray">
        {content}
      </Dialog>
    </DialogTrigger>
  );
}
