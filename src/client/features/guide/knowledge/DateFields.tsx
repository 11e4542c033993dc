import { TextField } from '@adobe/react-spectrum/TextField';
import type { ReactNode } from 'react';
import { areDatesValid, type Dates } from '../../../model/guide';
import { knowledgeText as text } from './knowledge.text';

/** The days on which a record outranks the usual one. Absent where records cannot be dated. */
export function DateFields({
  dates,
  onChange,
}: {
  dates: Dates | null;
  onChange: (dates: Dates) => void;
}): ReactNode {
  if (!dates) return null;
  const isValid = areDatesValid(dates);
  return (
    <div className="entry-form__dates">
      {(['from', 'to'] as const).map((end) => (
        <TextField
          key={end}
          type="date"
          label={text.dates[end]}
          value={dates[end]}
          onChange={(day) => onChange({ ...dates, [end]: day })}
        />
      ))}
      <p
        className={isValid ? 'entry__label' : 'entry__label entry__label--negative'}
        aria-live="polite"
      >
        {isValid ? text.datesHint : text.datesInvalid}
      </p>
    </div>
  );
}
