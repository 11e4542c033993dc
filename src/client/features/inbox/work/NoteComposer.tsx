import { Button } from '@adobe/react-spectrum/Button';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import { isSendKey } from '../../../../browser/input';
import { MAX_NOTE_LENGTH } from '../../../../contract/limits';
import { FailureNotice, Notice } from '../../../ui/Notice';
import type { NoteRef } from './note.machine';
import { noteText as text } from './work.text';
import './work.css';

/** The choice between a reply and a note, and the note's own field. */
export function NoteComposer({ note }: { note: NoteRef }): ReactNode {
  const snapshot = useSelector(note, (snapshot) => snapshot);
  const { content } = snapshot.context.draft;
  const isNote = snapshot.matches({ mode: 'note' });
  const isSaving = snapshot.matches({ draft: 'saving' });
  const submit = (): void => note.send({ type: 'note.submit' });

  return (
    <div className={isNote ? 'note-composer note-composer--on' : 'note-composer'}>
      {snapshot.matches({ draft: 'failed' }) && (
        <FailureNotice title={text.failed} failure={snapshot.context.failure} />
      )}
      {isNote && content.length > MAX_NOTE_LENGTH && (
        <Notice tone="negative">{text.tooLong(content.length)}</Notice>
      )}
      <div className="note-composer__modes" role="group" aria-label={text.modes}>
        <button
          type="button"
          className="focusable"
          aria-pressed={!isNote}
          onClick={() => note.send({ type: 'mode.reply' })}
        >
          {text.reply}
        </button>
        <button
          type="button"
          className="focusable"
          aria-pressed={isNote}
          onClick={() => note.send({ type: 'mode.note' })}
        >
          {content && !isNote ? text.unsaved : text.note}
        </button>
      </div>
      {isNote && (
        <div className="composer">
          <TextArea
            autoFocus
            aria-label={text.label}
            placeholder={text.placeholder}
            UNSAFE_className="composer__field"
            isReadOnly={isSaving}
            value={content}
            onChange={(content) => note.send({ type: 'note.change', content })}
            onKeyDown={(event) => {
              if (!isSendKey(event.nativeEvent)) return;
              event.preventDefault();
              submit();
            }}
          />
          <Button
            variant="primary"
            style="fill"
            marginBottom={4}
            aria-label={text.save}
            isPending={isSaving}
            isDisabled={!isSaving && !snapshot.can({ type: 'note.submit' })}
            onPress={submit}
          >
            {text.saveShort}
          </Button>
        </div>
      )}
    </div>
  );
}
