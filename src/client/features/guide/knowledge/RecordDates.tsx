import type { ReactNode } from 'react';
import { datesFault } from '../../../model/guide';
import { DayField } from '../../../ui/DateFields';
import type { Draft } from '../../../ui/Editor';
import { knowledgeText as text } from '../guide.text';
import type { RecordDraft } from './record-draft';

export function RecordDates({ fields: { dates }, change }: Draft<RecordDraft>): ReactNode {
  if (!dates) return null;
  const fault = datesFault(dates);
  return (
    <div className="entry-form__dates">
      {(['from', 'to'] as const).map((end) => (
        <DayField
          key={end}
          label={text.dates[end]}
          width="100%"
          minWidth={0}
          value={dates[end]}
          onChange={(day) => change({ dates: { ...dates, [end]: day } })}
        />
      ))}
      <p
        className={fault ? 'entry__label entry__label--negative' : 'entry__label'}
        aria-live="polite"
      >
        {fault ? text.datesFault[fault] : text.datesHint}
      </p>
    </div>
  );
}
