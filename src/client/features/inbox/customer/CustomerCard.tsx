import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import { use, type ReactNode } from 'react';
import { MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../../../contract/limits';
import { isPhoneOrEmpty } from '../../../../contract/phone';
import { DeleteDialog } from '../../../ui/DeleteConfirmation';
import { EditorDialog } from '../../../ui/Editor';
import { TextButton } from '../../../ui/TextButton';
import { SlotsContext } from '../slots';
import type { CustomerCardRef } from './customer-card.machine';
import { customerText as text } from './customer.text';

const wording = {
  name: { label: text.name },
  phone: { label: text.phone },
  tags: { label: text.tags },
  note: { label: text.note },
};

export function CustomerCard({ card }: { card: CustomerCardRef }): ReactNode {
  const { context, children } = useSelector(card, (snapshot) => snapshot);
  const { editor, deleteConfirmation } = children;
  const name = useSelector(editor, (snapshot) => snapshot?.context.opened.name ?? '');
  const isErasure = useSelector(deleteConfirmation, (snapshot) => !snapshot?.matches('closed'));
  const { isOwner } = use(SlotsContext);
  if (!editor || !deleteConfirmation) return null;

  if (isErasure) {
    return (
      <DialogContainer onDismiss={() => deleteConfirmation.send({ type: 'delete.cancel' })}>
        <DeleteDialog confirmation={deleteConfirmation} title={text.eraseTitle}>
          <p>{text.eraseQuestion(name)}</p>
        </DeleteDialog>
      </DialogContainer>
    );
  }
  const erase = (): void => deleteConfirmation.send({ type: 'delete.request', id: context.chatId });
  return (
    <DialogContainer onDismiss={() => editor.send({ type: 'draft.dismiss' })}>
      <EditorDialog editor={editor} title={text.title} wording={wording}>
        {({ fields, bind, isSaving }) => (
          <>
            <TextField
              {...bind('name')}
              label={text.name}
              maxLength={MAX_NAME_LENGTH}
              isRequired
              autoFocus
            />
            <TextField
              {...bind('phone')}
              type="tel"
              label={text.phone}
              maxLength={MAX_NAME_LENGTH}
              validationState={isPhoneOrEmpty(fields.phone) ? undefined : 'invalid'}
              errorMessage={text.phoneInvalid}
            />
            <TextField {...bind('tags')} label={text.tags} description={text.tagsHint} />
            <TextArea
              {...bind('note')}
              label={text.note}
              maxLength={MAX_NOTE_LENGTH}
              description={text.noteHint}
            />
            {isOwner && (
              <p>
                <TextButton isDisabled={isSaving} onPress={erase}>
                  {text.erase}
                </TextButton>
              </p>
            )}
          </>
        )}
      </EditorDialog>
    </DialogContainer>
  );
}
