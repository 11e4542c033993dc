import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../../../contract/limits';
import { DeleteDialog } from '../../../ui/DeleteConfirmation';
import { EditorDialog } from '../../../ui/Editor';
import { TextButton } from '../../../ui/TextButton';
import type { CustomerCardRef } from './customer-card.machine';
import { customerText as text } from './customer.text';

export function CustomerCard({ card }: { card: CustomerCardRef }): ReactNode {
  const { context, children } = useSelector(card, (snapshot) => snapshot);
  const { editor, deleteConfirmation } = children;
  const name = useSelector(editor, (snapshot) => snapshot?.context.opened.name ?? '');
  const isErasure = useSelector(deleteConfirmation, (snapshot) => !snapshot?.matches('closed'));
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
      <EditorDialog editor={editor} title={text.title}>
        {({ bind, isSaving }) => (
          <>
            <TextField
              {...bind('name')}
              label={text.name}
              maxLength={MAX_NAME_LENGTH}
              isRequired
              autoFocus
            />
            <TextField {...bind('tags')} label={text.tags} description={text.tagsHint} />
            <TextArea
              {...bind('note')}
              label={text.note}
              maxLength={MAX_NOTE_LENGTH}
              description={text.noteHint}
            />
            <p>
              <TextButton isDisabled={isSaving} onPress={erase}>
                {text.erase}
              </TextButton>
            </p>
          </>
        )}
      </EditorDialog>
    </DialogContainer>
  );
}
