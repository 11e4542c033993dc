import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { RecordFields } from '../../../model/guide';
import { isSendKey } from '../../../../browser/input';
import { FormDialog } from '../../../ui/FormDialog';
import { SaveNotice } from '../entries/SaveNotice';
import { guideText } from '../guide.text';
import { DateFields } from './DateFields';
import { knowledgeText as text } from './knowledge.text';
import type { RecordDialogRef } from './record-dialog.machine';
import { TagToggles } from './TagToggles';

export function RecordDialog({ dialog }: { dialog: RecordDialogRef }): ReactNode {
  const snapshot = useSelector(dialog, (snapshot) => snapshot);
  const { fields, failure } = snapshot.context;
  const change = (fields: Partial<RecordFields>): void =>
    dialog.send({ type: 'draft.change', fields });
  const close = (): void => dialog.send({ type: 'dialog.close' });
  const action = {
    label: guideText.add,
    isDisabled: !snapshot.can({ type: 'dialog.submit' }),
    isPending: snapshot.matches({ open: 'saving' }),
    onPress: () => dialog.send({ type: 'dialog.submit' }),
  };

  return (
    <DialogContainer onDismiss={close}>
      {snapshot.matches('open') && (
        <FormDialog title={text.addTitle} action={action} onCancel={close}>
          <TextField
            autoFocus
            label={text.title}
            width="100%"
            value={fields.title}
            onChange={(title) => change({ title })}
            onKeyDown={(event) => {
              if (isSendKey(event.nativeEvent)) action.onPress();
              // Spectrum would otherwise keep Escape from the dialog.
              else event.continuePropagation();
            }}
          />
          <TextArea
            label={text.content}
            width="100%"
            UNSAFE_className="entry-form__content"
            value={fields.content}
            onChange={(content) => change({ content })}
          />
          <TagToggles
            label={text.tags}
            selected={fields.tags}
            onToggle={(tag) => dialog.send({ type: 'tag.toggle', tag })}
          />
          <DateFields dates={fields.dates} onChange={(dates) => change({ dates })} />
          <SaveNotice failure={failure} />
        </FormDialog>
      )}
    </DialogContainer>
  );
}
