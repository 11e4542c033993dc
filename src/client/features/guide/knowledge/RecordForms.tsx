import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import { ToggleButton } from '@adobe/react-spectrum/ToggleButton';
import { useSelector } from '@xstate/react';
import { useId, type FocusEvent, type ReactNode } from 'react';
import type { EditorRef } from '../../../model/editor.machine';
import {
  areDatesValid,
  KNOWLEDGE_TAGS,
  toggled,
  type KnowledgeRecord,
  type RecordFields,
} from '../../../model/guide';
import type { Wording } from '../../../ui/ClashChoice';
import { EditorDialog, InlineEditor, type Draft } from '../../../ui/Editor';
import { isSendKey } from '../../../../browser/input';
import { guideText, knowledgeText as text } from '../guide.text';
import type { RecordDialogRef } from './record.machine';

const dayText = (day: string): string => day.split('-').reverse().join('.');

const wording: Wording<RecordFields> = {
  title: { label: text.title },
  content: { label: text.content },
  tags: { label: text.tags, show: (tags) => tags.join(', ') },
  dates: {
    label: text.period,
    show: (dates) => (dates?.from ? `${dayText(dates.from)} — ${dayText(dates.to)}` : ''),
  },
};

export function RecordDialog({ dialog }: { dialog: RecordDialogRef }): ReactNode {
  const editor = useSelector(dialog, ({ children }) => children.editor);
  return (
    <DialogContainer onDismiss={() => editor?.send({ type: 'draft.dismiss' })}>
      {editor && (
        <EditorDialog
          editor={editor}
          title={text.addTitle}
          saveLabel={guideText.add}
          wording={wording}
        >
          {(draft) => (
            <>
              <TextField
                {...draft.bind('title')}
                autoFocus
                label={text.title}
                onKeyDown={(event) => {
                  if (isSendKey(event.nativeEvent)) editor.send({ type: 'draft.save' });
                  // Spectrum would otherwise keep Escape from the dialog.
                  else event.continuePropagation();
                }}
              />
              <TextArea
                {...draft.bind('content')}
                label={text.content}
                UNSAFE_className="entry-form__content"
              />
              <TagsAndDates {...draft} />
            </>
          )}
        </EditorDialog>
      )}
    </DialogContainer>
  );
}

/** The title is never edited. */
export function RecordEditor({
  editor,
}: {
  editor: EditorRef<RecordFields, KnowledgeRecord>;
}): ReactNode {
  return (
    <InlineEditor editor={editor} wording={wording}>
      {(draft) => (
        <>
          <h3 className="entry__title">{draft.fields.title}</h3>
          <TextArea
            {...draft.bind('content')}
            autoFocus
            onFocus={moveCaretToEnd}
            aria-label={text.content}
            UNSAFE_className="entry-form__content"
            onKeyDown={({ key }) => key === 'Escape' && editor.send({ type: 'draft.dismiss' })}
          />
          <TagsAndDates {...draft} />
        </>
      )}
    </InlineEditor>
  );
}

/** A field focused by the page has its caret before the text. A click places it afterwards. */
function moveCaretToEnd({ target }: FocusEvent): void {
  if (target instanceof HTMLTextAreaElement && target.selectionEnd === 0)
    target.selectionStart = target.value.length;
}

function TagsAndDates({ fields: { tags, dates }, change }: Draft<RecordFields>): ReactNode {
  const isValid = areDatesValid(dates);
  return (
    <>
      <TagToggles
        label={text.tags}
        selected={tags}
        onToggle={(tag) => change({ tags: toggled(tags, tag) })}
      />
      {dates && (
        <div className="entry-form__dates">
          {(['from', 'to'] as const).map((end) => (
            <TextField
              key={end}
              type="date"
              label={text.dates[end]}
              value={dates[end]}
              onChange={(day) => change({ dates: { ...dates, [end]: day } })}
            />
          ))}
          <p
            className={isValid ? 'entry__label' : 'entry__label entry__label--negative'}
            aria-live="polite"
          >
            {isValid ? text.datesHint : text.datesInvalid}
          </p>
        </div>
      )}
    </>
  );
}

interface TagsProps {
  label: string;
  selected: readonly string[];
  onToggle: (tag: string) => void;
  children?: ReactNode;
}

export function TagToggles({ label, selected, onToggle, children }: TagsProps): ReactNode {
  const labelId = useId();
  // A script may have stored a tag that is not on the list; it can still be taken off.
  const tags = [...new Set([...KNOWLEDGE_TAGS, ...selected])];

  return (
    <div className="entry__tags" role="group" aria-labelledby={labelId}>
      <span id={labelId} className="entry__label">
        {label}
      </span>
      {tags.map((tag) => (
        <ToggleButton
          key={tag}
          isEmphasized
          UNSAFE_className="tag-toggle"
          isSelected={selected.includes(tag)}
          onChange={() => onToggle(tag)}
        >
          {tag}
        </ToggleButton>
      ))}
      {children}
    </div>
  );
}
