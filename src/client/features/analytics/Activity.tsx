import GraphBarVertical from '@spectrum-icons/workflow/GraphBarVertical';
import type { ReactNode } from 'react';
import type { Overview } from '../../model/analytics';
import type { Failure } from '../../model/failure';
import { explainFailure } from '../../model/failure.text';
import { Busy } from '../../ui/Busy';
import { LoadFailed } from '../../ui/LoadFailed';
import { Placeholder } from '../../ui/Placeholder';
import { analyticsText as text } from './analytics.text';
import { BarChart } from './BarChart';

interface Props {
  overview: Overview | null;
  failure: Failure | null;
  onRetry: () => void;
}

/** Chats by weekday, or what stands in for them while loading, after a failure, or when none. */
export function Activity({ overview, failure, onRetry }: Props): ReactNode {
  if (!overview) {
    if (!failure) return <Busy label={text.loading} />;
    return (
      <LoadFailed
        level={3}
        title={text.loadFailed}
        hint={explainFailure(failure)}
        onRetry={onRetry}
      />
    );
  }
  if (overview.activeChats === 0) {
    return (
      <Placeholder icon={<GraphBarVertical />} level={3} title={text.empty} hint={text.emptyHint} />
    );
  }
  const bars = overview.weekdays.map(({ name, chats }) => ({
    tick: name,
    name,
    count: chats,
    amount: text.chats(chats),
  }));
  return <BarChart title={text.activity} bars={bars} />;
}
