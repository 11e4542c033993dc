import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { Item, Picker } from '@adobe/react-spectrum/Picker';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { CATEGORIES, categoryName } from '../../../../contract/guide-categories';
import type { ExampleFields } from '../../../model/guide';
import type { Wording } from '../../../ui/ClashChoice';
import { EditorDialog, type Draft } from '../../../ui/Editor';
import { FormDialog } from '../../../ui/FormDialog';
import { examplesText as text } from '../guide.text';
import type { ExampleDialogRef } from './example-dialog.machine';
import { missText } from './miss.text';
import '../entries/entries.css';

const wording: Wording<ExampleFields> = {
  category: { label: text.category, show: categoryName },
  query: { label: text.query },
  response: { label: text.response },
};

export function ExampleDialog({ dialog }: { dialog: ExampleDialogRef }): ReactNode {
  const snapshot = useSelector(dialog, (snapshot) => snapshot);
  const { editor } = snapshot.children;
  return (
    <>
      <DialogContainer onDismiss={() => editor?.send({ type: 'draft.dismiss' })}>
        {editor && (
          <EditorDialog
            editor={editor}
            title={snapshot.matches('adding') ? text.addTitle : text.editTitle}
            wording={wording}
          >
            {(draft) => <Fields {...draft} />}
          </EditorDialog>
        )}
      </DialogContainer>
      <MissDialog dialog={dialog} />
    </>
  );
}

const LONGEST_QUOTE = 300;
const shortened = (words: string): string =>
  words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words;

/** Says why the question that was just saved would not get its answer. */
function MissDialog({ dialog }: { dialog: ExampleDialogRef }): ReactNode {
  const snapshot = useSelector(dialog, (snapshot) => snapshot);
  const { saved: example, miss } = snapshot.context;
  const accept = (): void => dialog.send({ type: 'miss.accept' });
  return (
    <DialogContainer onDismiss={accept}>
      {snapshot.matches({ closed: 'missed' }) && example && miss && (
        <FormDialog
          title={missText.title}
          action={{
            label: missText.edit,
            onPress: () => dialog.send({ type: 'example.edit', example }),
          }}
          cancel={{ label: missText.accept, onPress: accept }}
        >
          <p className="entry__text">{missText.lead(shortened(example.query))}</p>
          <p className="entry__text">{shortened(miss.explanation)}</p>
          {miss.text !== '' && (
            <div>
              <p className="entry__label">{missText.instead}</p>
              <p className="entry__text">{shortened(miss.text)}</p>
            </div>
          )}
        </FormDialog>
      )}
    </DialogContainer>
  );
}

function Fields({ fields, change, bind }: Draft<ExampleFields>): ReactNode {
  const categories = new Set([...CATEGORIES.map(({ id }) => id), fields.category].filter(Boolean));
  return (
    <>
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
          {...bind(field)}
          label={text[field]}
          UNSAFE_className="entry-form__example"
        />
      ))}
    </>
  );
}
