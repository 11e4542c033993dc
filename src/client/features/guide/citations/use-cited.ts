import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import { useEntries } from '../entries/use-entries';
import type { GuideRef, Place } from '../guide.machine';

export interface Cited {
  id: string;
  title: string;
  text: string;
  edit: () => void;
}

/** The entries behind these ids, fetching the Guide if need be. Deleted ones are left out. */
export function useCited(guide: GuideRef, ids: readonly string[], place: Place): Cited[] {
  const { knowledge, examples } = useSelector(guide, ({ context }) => context);
  const { cards, exampleDialog } = useSelector(examples, ({ context }) => context);
  const allRecords = useEntries(useSelector(knowledge, ({ context }) => context.records));
  const allExamples = useEntries(cards);
  useEffect(() => guide.send({ type: 'guide.show' }), [guide]);

  return ids.flatMap((id): Cited | [] => {
    const record = allRecords.find((entry) => entry.id === id);
    if (record) {
      return {
        id,
        title: record.title,
        text: record.content,
        edit: () => guide.send({ type: 'record.reveal', record, place }),
      };
    }
    const example = allExamples.find((entry) => entry.id === id);
    if (!example) return [];
    return {
      id,
      title: example.query,
      text: example.response,
      edit: () => exampleDialog.send({ type: 'example.edit', example }),
    };
  });
}
