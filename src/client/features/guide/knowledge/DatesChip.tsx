import { DateTime, Interval } from 'luxon';
import type { ReactNode } from 'react';
import type { Dates } from '../../../model/guide';
import { Chip } from '../../../ui/Chip';
import { daysOf, standingOf } from './dated-records';
import { knowledgeText as text } from './knowledge.text';

export function DatesChip({ dates }: { dates: Dates }): ReactNode {
  const days = daysOf(dates);
  if (!days) return null;
  const span = Interval.fromDateTimes(days.from, days.to).toLocaleString(DateTime.DATE_FULL);
  const hasLapsed = standingOf(dates) === 'lapsed';
  return (
    <Chip tone={hasLapsed ? undefined : 'notice'}>{hasLapsed ? text.lapsed(span) : span}</Chip>
  );
}
