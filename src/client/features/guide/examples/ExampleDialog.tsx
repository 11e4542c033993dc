import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { Item, Picker } from '@adobe/react-spectrum/Picker';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { CATEGORIES, categoryName, type ExampleFields } from '../../../model/guide';
import { FormDialog } from '../../../ui/FormDialog';
import { SaveNotice } from '../entries/SaveNotice';
import { useEntries } from '../entries/use-entries';
import { guideText } from '../guide.text';
import type { ExamplesRef } from './examples.machine';
import { examplesText as text } from './examples.text';

export function ExampleDialog({ examples }: { examples: ExamplesRef }): ReactNode {
  const { exampleDialog: dialog, cards } = useSelector(examples, ({ context }) => context);
  const snapshot = useSelector(dialog, (snapshot) => snapshot);
  const { id, fields, failure } = snapshot.context;
  const stored = useEntries(cards).find((example) => example.id === id);
  const theirs = snapshot.matches({ editing: { filling: 'stale' } }) ? stored : undefined;

  const change = (fields: Partial<ExampleFields>): void =>
    dialog.send({ type: 'draft.change', fields });
  const close = (): void => dialog.send({ type: 'dialog.close' });
  const save = theirs
    ? ({ type: 'dialog.overwrite', version: theirs.version } as const)
    : ({ type: 'dialog.submit' } as const);
  const action = {
    label: theirs ? guideText.saveMine : guideText.save,
    isDisabled: !snapshot.can(save),
    isPending: snapshot.hasTag('saving'),
    onPress: () => dialog.send(save),
  };
  const categories = new Set([...CATEGORIES.map(({ id }) => id), fields.category].filter(Boolean));

  return (
    <DialogContainer onDismiss={close}>
      {!snapshot.matches('closed') && (
        <FormDialog
          title={snapshot.matches('adding') ? text.addTitle : text.editTitle}
          action={action}
          onCancel={close}
        >
          <Picker
            label={text.category}
            placeholder={text.chooseCategory}
            width="100%"
            selectedKey={fields.category || null}
            onSelectionChange={(key) => change({ category: String(key ?? '') })}
          >
            {[...categories].map((category) => (
              <Item key={category}>{categoryName(category)}</Item>
            ))}
          </Picker>
          {(['query', 'response'] as const).map((field) => (
            <TextArea
              key={field}
              label={text[field]}
              width="100%"
              UNSAFE_className="entry-form__example"
              value={fields[field]}
              onChange={(value) => change({ [field]: value })}
            />
          ))}
          <SaveNotice
            failure={failure}
            theirs={theirs && `${theirs.query}\n${theirs.response}`}
            isGone={snapshot.matches({ editing: { filling: 'gone' } })}
          />
        </FormDialog>
      )}
    </DialogContainer>
  );
}
