import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import type { Example, KnowledgeRecord } from '../../../model/guide';
import { useEntries } from '../entries/use-entries';
import type { GuideRef } from '../guide.machine';

/** Both halves of the Guide, which is fetched if it has not been yet. */
export function useWholeGuide(guide: GuideRef): {
  records: readonly KnowledgeRecord[];
  examples: readonly Example[];
} {
  const { knowledge, examples } = useSelector(guide, ({ context }) => context);
  useEffect(() => guide.send({ type: 'guide.show' }), [guide]);
  return {
    records: useEntries(useSelector(knowledge, ({ context }) => context.records)),
    examples: useEntries(useSelector(examples, ({ context }) => context.cards)),
  };
}
