import { useSelector } from '@xstate/react';
import type { GuideRef, Place } from '../guide.machine';
import { quoteRecord } from '../knowledge/dated-records';
import { useWholeGuide } from './use-whole-guide';

export interface Cited {
  id: string;
  title: string;
  text: string;
  edit: () => void;
}

/** The entries behind these ids, fetching the Guide if need be. Deleted ones are left out. */
export function useCited(guide: GuideRef, ids: readonly string[], place: Place): Cited[] {
  const { records: allRecords, examples: allExamples } = useWholeGuide(guide);
  const examples = useSelector(guide, ({ context }) => context.examples);
  const exampleDialog = useSelector(examples, ({ context }) => context.exampleDialog);

  return ids.flatMap((id): Cited | [] => {
    const record = allRecords.find((entry) => entry.id === id);
    if (record) {
      return {
        id,
        title: record.title,
        text: quoteRecord(record),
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
