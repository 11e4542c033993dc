import { Button } from '@adobe/react-spectrum/Button';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { useSelector } from '@xstate/react';
import type { FocusEvent, ReactNode } from 'react';
import type { KnowledgeRecord } from '../../../model/guide';
import { SaveNotice } from '../entries/SaveNotice';
import { guideText } from '../guide.text';
import { DateFields } from './DateFields';
import { knowledgeText as text } from './knowledge.text';
import type { RecordRef } from './record.machine';
import { TagToggles } from './TagToggles';

interface Props {
  editor: RecordRef;
  /** The record as it is now, which a colleague may have changed or deleted. */
  stored: KnowledgeRecord | null;
}

/** A field focused by the page has its caret before the text. A click places it afterwards. */
function moveCaretToEnd({ target }: FocusEvent): void {
  if (target instanceof HTMLTextAreaElement && target.selectionEnd === 0)
    target.selectionStart = target.value.length;
}

export function RecordEditor({ editor, stored }: Props): ReactNode {
  const snapshot = useSelector(editor, (snapshot) => snapshot);
  const { fields, failure } = snapshot.context;
  const isSaving = snapshot.matches({ editing: 'saving' });
  const theirs = snapshot.matches({ editing: { changing: 'stale' } }) ? stored : null;
  const save = theirs
    ? ({ type: 'edit.overwrite', version: theirs.version } as const)
    : ({ type: 'edit.save' } as const);
  const cancel = (): void => editor.send({ type: 'edit.cancel' });

  return (
    <div className="form">
      <h3 className="entry__title">{fields.title}</h3>
      <TextArea
        autoFocus
        onFocus={moveCaretToEnd}
        aria-label={text.content}
        width="100%"
        UNSAFE_className="entry-form__content"
        value={fields.content}
        onChange={(content) => editor.send({ type: 'draft.change', fields: { content } })}
        onKeyDown={({ key }) => key === 'Escape' && cancel()}
      />
      <TagToggles
        label={text.tags}
        selected={fields.tags}
        onToggle={(tag) => editor.send({ type: 'tag.toggle', tag })}
      />
      <DateFields
        dates={fields.dates}
        onChange={(dates) => editor.send({ type: 'draft.change', fields: { dates } })}
      />
      <SaveNotice
        failure={failure}
        theirs={theirs?.content}
        isGone={snapshot.matches({ editing: { changing: 'gone' } })}
      />
      <div className="entry__buttons">
        <Button variant="secondary" onPress={cancel}>
          {guideText.cancel}
        </Button>
        <Button
          variant="accent"
          isPending={isSaving}
          isDisabled={!isSaving && !snapshot.can(save)}
          onPress={() => editor.send(save)}
        >
          {theirs ? guideText.saveMine : guideText.save}
        </Button>
      </div>
    </div>
  );
}
