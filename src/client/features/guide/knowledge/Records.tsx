import { useSelector } from '@xstate/react';
import { useMemo, type ReactNode } from 'react';
import { recordsMatching, type KnowledgeRecord } from '../../../model/guide';
import { DeleteConfirmation } from '../delete-confirmation/DeleteConfirmation';
import { EntryList } from '../entries/EntryList';
import { useEntries } from '../entries/use-entries';
import type { GuideRef } from '../guide.machine';
import { knowledgeText as text } from './knowledge.text';
import { RecordCard } from './RecordCard';

interface Props {
  guide: GuideRef;
  query: string;
  tags?: readonly string[];
  /** Offered where there is a composer to insert into. */
  onInsert?: (record: KnowledgeRecord) => void;
}

/** The knowledge base's cards, on its own tab or beside a conversation. */
export function Records({ guide, query, tags, onInsert }: Props): ReactNode {
  const knowledge = useSelector(guide, ({ context }) => context.knowledge);
  const { records, editors, deleteConfirmation } = useSelector(knowledge, ({ context }) => context);
  const all = useEntries(records);

  const items = useMemo(() => {
    const deletedWhileEdited = [...editors]
      .filter(
        ([id, editor]) =>
          editor.getSnapshot().matches('editing') && !all.some((record) => record.id === id),
      )
      .map(([id]) => ({ id, record: null }));
    const matching = recordsMatching(all, query, tags).map((record) => ({ id: record.id, record }));
    return [...deletedWhileEdited, ...matching];
  }, [all, editors, query, tags]);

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
            knowledge={knowledge}
            record={record}
            editor={editors.get(id)}
            onInsert={onInsert}
          />
        )}
      </EntryList>
      <DeleteConfirmation confirmation={deleteConfirmation} question={text.confirmRemoval} />
    </>
  );
}
