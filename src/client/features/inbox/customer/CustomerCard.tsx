import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../../../contract/limits';
import { explainFailure } from '../../../model/failure.text';
import { FormDialog } from '../../../ui/FormDialog';
import { Notice } from '../../../ui/Notice';
import { TextButton } from '../../../ui/TextButton';
import type { CustomerCardRef } from './customer-card.machine';
import { customerText as text } from './customer.text';

export function CustomerCard({ card }: { card: CustomerCardRef }): ReactNode {
  const snapshot = useSelector(card, (snapshot) => snapshot);
  const { opened, form, failure } = snapshot.context;
  const isErasure = snapshot.hasTag('erasure');

  const cancel = (): void => card.send({ type: isErasure ? 'erase.cancel' : 'card.close' });
  const confirm = { type: isErasure ? 'erase.confirm' : 'card.save' } as const;
  const action = {
    label: isErasure ? text.eraseConfirm : text.save,
    isDisabled: !snapshot.can(confirm),
    isPending: snapshot.matches('saving') || snapshot.matches('erasing'),
    onPress: () => card.send(confirm),
  };
  const field = (name: keyof typeof form) => ({
    label: text[name],
    width: '100%',
    value: form[name],
    isReadOnly: action.isPending,
    onChange: (value: string) => card.send({ type: 'card.change', fields: { [name]: value } }),
  });

  return (
    <DialogContainer onDismiss={cancel}>
      <FormDialog
        key={String(isErasure)}
        isAlert={isErasure}
        title={isErasure ? text.eraseTitle : text.title}
        action={action}
        onCancel={cancel}
      >
        {isErasure ? (
          <p>{text.eraseQuestion(opened.name)}</p>
        ) : (
          <>
            <TextField {...field('name')} maxLength={MAX_NAME_LENGTH} isRequired autoFocus />
            <TextField {...field('tags')} description={text.tagsHint} />
            <TextArea {...field('note')} maxLength={MAX_NOTE_LENGTH} description={text.noteHint} />
            <p>
              <TextButton onPress={() => card.send({ type: 'erase.request' })}>
                {text.erase}
              </TextButton>
            </p>
          </>
        )}
        {failure && (
          <Notice tone="negative" title={isErasure ? text.eraseFailed : text.saveFailed}>
            {explainFailure(failure)}
          </Notice>
        )}
      </FormDialog>
    </DialogContainer>
  );
}
