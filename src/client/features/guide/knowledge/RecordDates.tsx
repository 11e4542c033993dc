import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { datesFault, PART_OF_DATE, type Dates } from '../../../model/guide';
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
        <Day
          key={end}
          end={end}
          day={dates[end]}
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

/** Spectrum tells nothing of a day that is typed in part, which would pass for the one before it. */
function Day(props: { end: keyof Dates; day: string; onChange(day: string): void }): ReactNode {
  const { end, day } = props;
  // A new value would wipe what is half typed, so the field keeps the last whole one meanwhile.
  const [whole, setWhole] = useState('');
  if (day !== PART_OF_DATE && day !== whole) setWhole(day);

  function checkParts({ currentTarget }: SyntheticEvent): void {
    const parts = [...currentTarget.querySelectorAll('[contenteditable]')];
    const blanks = parts.filter((part) => part.hasAttribute('data-placeholder')).length;
    const isPartial = blanks > 0 && blanks < parts.length;
    if (isPartial !== (day === PART_OF_DATE))
      props.onChange(isPartial ? PART_OF_DATE : blanks > 0 ? '' : whole);
  }
  return (
    <div onKeyUpCapture={checkParts} onBlurCapture={checkParts}>
      <DayField
        label={text.dates[end]}
        width="100%"
        minWidth={0}
        value={whole}
        onChange={props.onChange}
      />
    </div>
  );
}
