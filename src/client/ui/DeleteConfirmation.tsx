import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { useSelector } from '@xstate/react';
import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import type { DeleteConfirmationRef } from '../model/delete-confirmation.machine';
import { FormDialog } from './FormDialog';
import { FailureNotice } from './Notice';

interface Props {
  confirmation: DeleteConfirmationRef;
  children: ReactNode;
}

/** Place beside the list whose items it deletes. Its children are the question. */
export function DeleteConfirmation({ confirmation, children }: Props): ReactNode {
  const isClosed = useSelector(confirmation, (snapshot) => snapshot.matches('closed'));
  const anchor = useRef<HTMLSpanElement>(null);
  return (
    <>
      <span hidden ref={anchor} />
      <DialogContainer onDismiss={() => confirmation.send({ type: 'delete.cancel' })}>
        {!isClosed && (
          <DeleteDialog confirmation={confirmation} title="Подтверждение удаления">
            <span>{children}</span>
            <FocusFallback anchor={anchor} />
          </DeleteDialog>
        )}
      </DialogContainer>
    </>
  );
}

export function DeleteDialog({
  confirmation,
  title,
  children,
}: Props & { title: string }): ReactNode {
  const snapshot = useSelector(confirmation, (snapshot) => snapshot);
  return (
    <FormDialog
      isAlert
      title={title}
      action={{
        label: 'Удалить',
        isPending: snapshot.matches('deleting'),
        onPress: () => confirmation.send({ type: 'delete.confirm' }),
      }}
      cancel={{ onPress: () => confirmation.send({ type: 'delete.cancel' }) }}
    >
      {children}
      <FailureNotice title="Не удалось удалить." failure={snapshot.context.failure} />
    </FormDialog>
  );
}

/** Deleting removes the button that opened the dialog, so focus goes to the first one by `anchor`. */
export function FocusFallback({ anchor }: { anchor: RefObject<HTMLElement | null> }): null {
  useEffect(() => {
    const refocus = (): void => {
      if (document.activeElement !== document.body) return;
      anchor.current?.parentElement?.querySelector<HTMLElement>('button, input')?.focus();
    };
    // Spectrum has its own try at restoring focus in the frame after the dialog is gone.
    return () => void requestAnimationFrame(() => requestAnimationFrame(refocus));
  }, [anchor]);
  return null;
}
