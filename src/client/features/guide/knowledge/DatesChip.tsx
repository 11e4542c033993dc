import { DateTime, Interval } from 'luxon';
import type { ReactNode } from 'react';
import type { Dates } from '../../../model/guide';
import { Chip } from '../../../ui/Chip';
import { knowledgeText as text } from './knowledge.text';

export function DatesChip({ dates }: { dates: Dates }): ReactNode {
  const [from, to] = [dates.from, dates.to].map((day) => DateTime.fromISO(day, { locale: 'ru' }));
  if (!from?.isValid || !to?.isValid) return null;
  const days = Interval.fromDateTimes(from, to).toLocaleString(DateTime.DATE_FULL);
  const hasLapsed = to.endOf('day').diffNow().toMillis() < 0;
  return (
    <Chip tone={hasLapsed ? undefined : 'notice'}>{hasLapsed ? text.lapsed(days) : days}</Chip>
  );
}
