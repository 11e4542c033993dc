import { useMemo, type ReactNode } from 'react';
import { examplesMatching, recordsMatching } from '../../../model/guide';
import type { GuideRef } from '../guide.machine';
import { useWholeGuide } from './use-whole-guide';

const MAX_MATCHES = 6;

interface Props {
  guide: GuideRef;
  query: string;
  children: (entries: { id: string; title: string; text: string }[]) => ReactNode;
}

/** Lends the first few entries that match, records before examples, to another feature's view. */
export function MatchingEntries({ guide, query, children }: Props): ReactNode {
  const { records, examples } = useWholeGuide(guide);
  const entries = useMemo(
    () =>
      [
        ...recordsMatching(records, query).map(({ id, title, content }) => ({
          id,
          title,
          text: content,
        })),
        ...examplesMatching(examples, query).map(({ id, query, response }) => ({
          id,
          title: query,
          text: response,
        })),
      ].slice(0, MAX_MATCHES),
    [records, examples, query],
  );
  return children(entries);
}
