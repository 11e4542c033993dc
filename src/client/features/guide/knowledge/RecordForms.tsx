import { DialogContainer } from '@adobe/react-spectrum/DialogContainer';
import { TextArea } from '@adobe/react-spectrum/TextArea';
import { TextField } from '@adobe/react-spectrum/TextField';
import { useSelector } from '@xstate/react';
import { Suspense, type FocusEvent, type ReactNode } from 'react';
import type { EditorRef } from '../../../model/editor.machine';
import type { KnowledgeRecord } from '../../../model/guide';
import type { Wording } from '../../../ui/ClashChoice';
import { EditorDialog, InlineEditor } from '../../../ui/Editor';
import { lazyView } from '../../../ui/lazy-view';
import { isSendKey } from '../../../../browser/input';
import type { GuideRef } from '../guide.machine';
import { guideText, tagsText, knowledgeText as text } from '../guide.text';
import type { RecordDraft } from './record-draft';
import { ReplacedField, useReplaceable } from './Replaced';
import { replacedText } from './replaced.text';
import { TagFields } from './Tags';

const RecordDates = lazyView(async () => (await import('./RecordDates')).RecordDates);

const dayText = (day: string): string => day.split('-').reverse().join('.');

const plainWording: Wording<RecordDraft> = {
  title: { label: text.title },
  content: { label: text.content },
  tags: { label: text.tags, show: (tags) => tags.join(', ') },
  typedTags: { label: tagsText.own },
  dates: {
    label: text.period,
    show: (dates) => (dates?.from ? `${dayText(dates.from)} — ${dayText(dates.to)}` : ''),
  },
};

function useWording(guide: GuideRef): Wording<RecordDraft> {
  const known = useReplaceable(guide);
  const show = (ids: readonly string[] = []): string =>
    ids.flatMap((id) => known.get(id)?.title ?? []).join(', ');
  return { ...plainWording, replaces: { label: replacedText.label, show } };
}

export function RecordDialog({ guide }: { guide: GuideRef }): ReactNode {
  const dialog = useSelector(guide, ({ context }) => context.recordDialog);
  const editor = useSelector(dialog, ({ children }) => children.editor);
  const wording = useWording(guide);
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
              <TagFields guide={guide} {...draft} />
              <Suspense>{draft.fields.dates && <RecordDates {...draft} />}</Suspense>
              <ReplacedField guide={guide} editor={editor} {...draft} />
            </>
          )}
        </EditorDialog>
      )}
    </DialogContainer>
  );
}

export function RecordEditor({
  guide,
  editor,
}: {
  guide: GuideRef;
  editor: EditorRef<RecordDraft, KnowledgeRecord>;
}): ReactNode {
  const isStored = useSelector(guide, ({ context }) => context.isStored);
  const wording = useWording(guide);
  const dismissOnEscape = ({ key }: { key: string }): void => {
    if (key === 'Escape') editor.send({ type: 'draft.dismiss' });
  };
  return (
    <InlineEditor editor={editor} wording={wording}>
      {(draft) => (
        <>
          {isStored ? (
            <TextField {...draft.bind('title')} label={text.title} onKeyDown={dismissOnEscape} />
          ) : (
            <h3 className="entry__title">{draft.fields.title}</h3>
          )}
          <TextArea
            {...draft.bind('content')}
            autoFocus
            onFocus={moveCaretToEnd}
            {...{ [isStored ? 'label' : 'aria-label']: text.content }}
            UNSAFE_className="entry-form__content"
            onKeyDown={dismissOnEscape}
          />
          <TagFields guide={guide} {...draft} />
          <Suspense>{draft.fields.dates && <RecordDates {...draft} />}</Suspense>
          <ReplacedField guide={guide} editor={editor} {...draft} />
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
