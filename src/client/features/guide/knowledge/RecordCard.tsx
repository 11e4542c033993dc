import type { ActionButton } from '@adobe/react-spectrum/ActionButton';
import { useSelector } from '@xstate/react';
import { memo, useEffect, useRef, type ComponentRef, type ReactNode } from 'react';
import type { KnowledgeRecord } from '../../../model/guide';
import { Chip } from '../../../ui/Chip';
import { TextButton } from '../../../ui/TextButton';
import { EntryHeader } from '../entries/EntryHeader';
import { DatesChip } from './DatesChip';
import type { KnowledgeRef } from './knowledge.machine';
import { knowledgeText as text } from './knowledge.text';
import type { RecordRef } from './record.machine';
import { RecordEditor } from './RecordEditor';

interface Props {
  knowledge: KnowledgeRef;
  /** Null once someone has deleted a record that is being edited here. */
  record: KnowledgeRecord | null;
  editor: RecordRef | undefined;
  onInsert: ((record: KnowledgeRecord) => void) | undefined;
}

export const RecordCard = memo(function RecordCard({
  knowledge,
  record,
  editor,
  onInsert,
}: Props): ReactNode {
  const deleteConfirmation = useSelector(knowledge, ({ context }) => context.deleteConfirmation);
  const isEditing = useSelector(editor, (snapshot) => snapshot?.matches('editing') ?? false);

  const editButton = useRef<ComponentRef<typeof ActionButton>>(null);
  const wasEditing = useRef(isEditing);
  useEffect(() => {
    if (wasEditing.current && !isEditing) editButton.current?.focus();
    wasEditing.current = isEditing;
  }, [isEditing]);

  if (editor && isEditing) return <RecordEditor editor={editor} stored={record} />;
  if (!record) return null;
  const { id, title, content, tags, dates, isSample } = record;
  return (
    <>
      <EntryHeader
        title={title}
        isSample={isSample}
        edit={{
          label: text.edit(title),
          ref: editButton,
          onPress: () => knowledge.send({ type: 'record.edit', record }),
        }}
        remove={{
          label: text.remove(title),
          onPress: () => deleteConfirmation.send({ type: 'delete.request', id }),
        }}
      />
      <p className="entry__text">{content}</p>
      {(tags.length > 0 || Boolean(dates?.from)) && (
        <div className="entry__tags">
          {dates && <DatesChip dates={dates} />}
          {tags.map((tag) => (
            <Chip key={tag}>{tag}</Chip>
          ))}
        </div>
      )}
      {onInsert && (
        <p>
          <TextButton aria-label={`${text.insert}: ${title}`} onPress={() => onInsert(record)}>
            {text.insert}
          </TextButton>
        </p>
      )}
    </>
  );
});
