import { useSelector } from '@xstate/react';
import { DateTime, Interval } from 'luxon';
import { memo, useMemo, type ReactNode } from 'react';
import type { DeleteConfirmationRef } from '../../../model/delete-confirmation.machine';
import type { Dates, KnowledgeRecord } from '../../../model/guide';
import { Chip } from '../../../ui/Chip';
import { TextButton } from '../../../ui/TextButton';
import { useReturnFocus } from '../../../ui/use-return-focus';
import { selectEntries } from '../entries/entries.machine';
import { EntryHeader, EntryList, EntryRemoval } from '../entries/EntryList';
import type { GuideRef } from '../guide.machine';
import { knowledgeText as text } from '../guide.text';
import { recordsMatching } from '../matching';
import { daysOf, validityOf } from './dated-records';
import type { RecordRef } from './record.machine';
import { RecordEditor } from './RecordForms';
import { ReplacedLine } from './Replaced';

interface Props {
  guide: GuideRef;
  query: string;
  tags?: readonly string[];
  /** Offered where there is a composer to insert into. */
  onInsert?: (record: KnowledgeRecord) => void;
}

/** The knowledge base's cards, on its own tab or beside a conversation. */
export function Records({ guide, query, tags, onInsert }: Props): ReactNode {
  const { records, recordActors, isForgiving } = useSelector(guide, ({ context }) => context);
  const confirmation = useSelector(records, ({ context }) => context.deleteConfirmation);
  const all = useSelector(records, selectEntries);

  const items = useMemo(() => {
    const deletedWhileEdited = [...recordActors]
      .filter(
        ([id, actor]) =>
          actor.getSnapshot().matches('editing') && !all.some((record) => record.id === id),
      )
      .map(([id]) => ({ id, record: null }));
    const matching = recordsMatching(all, { query, isForgiving }, tags).map((record) => ({
      id: record.id,
      record,
    }));
    return [...deletedWhileEdited, ...matching];
  }, [all, recordActors, query, isForgiving, tags]);

  return (
    <>
      <EntryList
        guide={guide}
        entries={records}
        items={items}
        isSearching={query.trim() !== ''}
        empty={{ title: text.empty, hint: tags?.length ? text.noneWithTagsHint : text.emptyHint }}
      >
        {({ id, record }) => (
          <RecordCard
            guide={guide}
            confirmation={confirmation}
            record={record}
            actor={recordActors.get(id)}
            onInsert={onInsert}
          />
        )}
      </EntryList>
      <EntryRemoval guide={guide} entries={records} nameOf={({ title }) => title}>
        {text.confirmRemoval}
      </EntryRemoval>
    </>
  );
}

interface CardProps extends Pick<Props, 'guide' | 'onInsert'> {
  /** Null once someone has deleted a record that is being edited here. */
  record: KnowledgeRecord | null;
  actor: RecordRef | undefined;
  confirmation: DeleteConfirmationRef;
}

const RecordCard = memo(function RecordCard(props: CardProps): ReactNode {
  const { guide, record, actor, confirmation, onInsert } = props;
  const editor = useSelector(actor, (snapshot) =>
    snapshot?.matches('editing') ? snapshot.children.editor : undefined,
  );
  const editButton = useReturnFocus(editor !== undefined);

  if (editor) return <RecordEditor guide={guide} editor={editor} />;
  if (!record) return null;
  const { id, title, content, tags, dates, replaces, isSample } = record;
  return (
    <>
      <EntryHeader
        title={title}
        isSample={isSample}
        edit={{
          label: text.edit(title),
          ref: editButton,
          onPress: () => guide.send({ type: 'record.edit', record }),
        }}
        remove={{
          label: text.remove(title),
          onPress: () => confirmation.send({ type: 'delete.request', id }),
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
      {replaces && <ReplacedLine guide={guide} ids={replaces} />}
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

function DatesChip({ dates }: { dates: Dates }): ReactNode {
  const days = daysOf(dates);
  if (!days) return null;
  const span = Interval.fromDateTimes(days.from, days.to).toLocaleString(DateTime.DATE_FULL);
  const hasExpired = validityOf(dates) === 'expired';
  return (
    <Chip tone={hasExpired ? undefined : 'notice'}>{hasExpired ? text.expired(span) : span}</Chip>
  );
}
