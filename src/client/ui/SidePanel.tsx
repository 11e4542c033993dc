import { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { Dialog } from '@adobe/react-spectrum/Dialog';
import { DialogTrigger } from '@adobe/react-spectrum/DialogTrigger';
import Close from '@spectrum-icons/workflow/Close';
import { useSyncExternalStore, type ReactNode } from 'react';
import './side-panel.css';

/** Below this there is no room for a list, a conversation and a panel side by side. */
const NARROW = '(width < 1100px)';

function watchWidth(onChange: () => void): () => void {
  const query = window.matchMedia(NARROW);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

export const useIsTray = (): boolean =>
  useSyncExternalStore(watchWidth, () => window.matchMedia(NARROW).matches);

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

  if (!useIsTray()) {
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
