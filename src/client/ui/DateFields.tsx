// Spectrum's fields for a day and a time, over the strings that machines hold, where '' is none.
// The browser's own would follow its language, and could read mm/dd/yyyy or PM.
import { DatePicker, type SpectrumDatePickerProps } from '@adobe/react-spectrum/DatePicker';
import { TimeField, type SpectrumTimeFieldProps } from '@adobe/react-spectrum/TimeField';
import {
  CalendarDate,
  getLocalTimeZone,
  parseDate,
  parseTime,
  Time,
  today,
} from '@internationalized/date';
import { useMemo, useState, type FocusEvent, type ReactNode, type SyntheticEvent } from 'react';
import './date-fields.css';

type OverStrings<Props> = Omit<Props, 'value' | 'onChange'> & {
  value: string;
  onChange(value: string): void;
};

/** A day that is typed in part. No form takes it for a date, or for the lack of one. */
const PART_OF_DAY = '?';

/** Spectrum drops what is half typed whenever its value is a new object. */
function useDay(text: string): CalendarDate | null {
  const parsed = (): CalendarDate | null => (text ? parseDate(text) : null);
  const [shown, setShown] = useState(() => ({ text, day: text === PART_OF_DAY ? null : parsed() }));
  if (text !== shown.text) setShown({ text, day: text === PART_OF_DAY ? shown.day : parsed() });
  return shown.day;
}

/** What a field's parts show, with NaN for a gap. Spectrum tells nothing until they are all typed. */
const partsIn = ({ currentTarget }: SyntheticEvent): number[] =>
  [...currentTarget.querySelectorAll('[contenteditable]')].map(({ textContent }) =>
    parseInt(textContent, 10),
  );

/** The first such day from a month ago on, so that yesterday is not taken for next year's. */
function comingYear(month: number, day: number): number {
  const from = today(getLocalTimeZone()).subtract({ months: 1 });
  return new CalendarDate(from.year, month, day).compare(from) < 0 ? from.year + 1 : from.year;
}

/**
 * `YYYY-MM-DD`, or `PART_OF_DAY`. A year passes through 0002 and 0020 as it is typed. One that is left out, or left
 * at two digits, is filled in as the field is left.
 */
export function DayField({
  value,
  onChange,
  ...props
}: OverStrings<SpectrumDatePickerProps<CalendarDate>>): ReactNode {
  const shown = useDay(value);
  const [isFocused, setFocused] = useState(false);

  function reportGaps(event: SyntheticEvent): void {
    const parts = partsIn(event);
    const gaps = parts.filter(Number.isNaN).length;
    const isPartial = gaps > 0 && gaps < parts.length;
    if (isPartial === (value === PART_OF_DAY)) return;
    onChange(isPartial ? PART_OF_DAY : gaps > 0 ? '' : (shown?.toString() ?? ''));
  }
  function completeYear(event: FocusEvent): void {
    reportGaps(event);
    const [day = NaN, month = NaN, year = NaN] = partsIn(event);
    if (!day || !month || year >= 100) return;
    const whole = year ? 2000 + year : comingYear(month, day);
    // «2» and «20» are a year broken off, not 2002 and 2020.
    if (whole < comingYear(month, day) - 1) return;
    onChange(new CalendarDate(whole, month, day).toString());
  }
  const isBeingTyped = isFocused && (value === PART_OF_DAY || value.startsWith('0'));
  return (
    <DatePicker
      {...props}
      UNSAFE_className="date-field"
      shouldForceLeadingZeros
      validationState={isBeingTyped ? undefined : props.validationState}
      value={shown}
      onChange={(day) => onChange(day?.toString() ?? '')}
      onKeyUp={reportGaps}
      onFocusChange={setFocused}
      onBlur={completeYear}
    />
  );
}

const clockOf = (time: Time | null): string => time?.toString().slice(0, 'HH:MM'.length) ?? '';

/** `HH:MM`. An hour that is left without minutes is that hour sharp, and minutes alone are no time. */
export function ClockField({
  value,
  onChange,
  ...props
}: OverStrings<SpectrumTimeFieldProps<Time>>): ReactNode {
  function completeHour(event: FocusEvent): void {
    const [hour, minute] = partsIn(event);
    if (hour! >= 0 && Number.isNaN(minute)) onChange(clockOf(new Time(hour)));
    else if (value && Number.isNaN(hour)) onChange('');
  }
  return (
    <TimeField
      {...props}
      UNSAFE_className="date-field"
      shouldForceLeadingZeros
      value={useMemo(() => (value ? parseTime(value) : null), [value])}
      onChange={(time) => onChange(clockOf(time))}
      onBlur={completeHour}
    />
  );
}
