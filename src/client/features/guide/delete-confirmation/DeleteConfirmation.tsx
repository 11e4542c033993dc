import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { useSelector } from '@xstate/react';
import { useRef, type ReactNode } from 'react';
import { explainFailure } from '../../../model/failure.text';
import { FocusFallback } from '../../../ui/FocusFallback';
import { Notice } from '../../../ui/Notice';
import { FormDialog } from '../../../ui/FormDialog';
import { guideText as text } from '../guide.text';
import type { DeleteConfirmationRef } from './delete-confirmation.machine';

interface Props {
  confirmation: DeleteConfirmationRef;
  question: string;
}

export function DeleteConfirmation({ confirmation, question }: Props): ReactNode {
  const snapshot = useSelector(confirmation, (snapshot) => snapshot);
  const { failure } = snapshot.context;
  const anchor = useRef<HTMLSpanElement>(null);
  const cancel = (): void => confirmation.send({ type: 'delete.cancel' });
  const action = {
    label: text.remove,
    isDisabled: false,
    isPending: snapshot.matches('deleting'),
    onPress: () => confirmation.send({ type: 'delete.confirm' }),
  };

  return (
    <>
      <span hidden ref={anchor} />
      <DialogContainer onDismiss={cancel}>
        {!snapshot.matches('closed') && (
          <FormDialog isAlert title={text.confirmRemoval} action={action} onCancel={cancel}>
            <span>{question}</span>
            <FocusFallback anchor={anchor} />
            {failure && (
              <Notice tone="negative" title={text.removeFailed}>
                {explainFailure(failure)}
              </Notice>
            )}
          </FormDialog>
        )}
      </DialogContainer>
    </>
  );
}
