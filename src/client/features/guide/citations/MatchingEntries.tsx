import { useMemo, type ReactNode } from 'react';
import { examplesMatching, recordsMatching } from '../../../model/guide';
import type { GuideRef } from '../guide.machine';
import { quickReplies, type QuickReply } from './quick-replies';
import { useWholeGuide } from './use-whole-guide';

interface Props {
  guide: GuideRef;
  query: string;
  children: (entries: QuickReply[]) => ReactNode;
}

/** Lends the first few entries that match to another feature's view. */
export function MatchingEntries({ guide, query, children }: Props): ReactNode {
  const { records, examples } = useWholeGuide(guide);
  const entries = useMemo(
    () => quickReplies(recordsMatching(records, query), examplesMatching(examples, query)),
    [records, examples, query],
  );
  return children(entries);
}
