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
import { useMemo, type FocusEvent, type ReactNode } from 'react';
import './date-fields.css';

type OverStrings<Props> = Omit<Props, 'value' | 'onChange'> & {
  value: string;
  onChange(value: string): void;
};

/** Spectrum drops what is half typed whenever its value is a new object. */
const useParsed = <Value,>(text: string, parse: (text: string) => Value): Value | null =>
  useMemo(() => (text ? parse(text) : null), [text, parse]);

/** What a field's parts show, with NaN for a gap. Spectrum tells nothing until they are all typed. */
const partsIn = ({ currentTarget }: FocusEvent): number[] =>
  [...currentTarget.querySelectorAll('[contenteditable]')].map(({ textContent }) =>
    parseInt(textContent, 10),
  );

/** The first such day from a month ago on, so that yesterday is not taken for next year's. */
function comingYear(month: number, day: number): number {
  const from = today(getLocalTimeZone()).subtract({ months: 1 });
  return new CalendarDate(from.year, month, day).compare(from) < 0 ? from.year + 1 : from.year;
}

/**
 * `YYYY-MM-DD`. A year passes through 0002 and 0020 as it is typed. One that is left out, or left
 * at two digits, is filled in as the field is left.
 */
export function DayField({
  value,
  onChange,
  ...props
}: OverStrings<SpectrumDatePickerProps<CalendarDate>>): ReactNode {
  function completeYear(event: FocusEvent): void {
    const [day = NaN, month = NaN, year = NaN] = partsIn(event);
    if (!day || !month || year >= 100) return;
    const whole = year ? 2000 + year : comingYear(month, day);
    // «2» and «20» are a year broken off, not 2002 and 2020.
    if (whole < comingYear(month, day) - 1) return;
    onChange(new CalendarDate(whole, month, day).toString());
  }
  return (
    <DatePicker
      {...props}
      UNSAFE_className="date-field"
      shouldForceLeadingZeros
      value={useParsed(value, parseDate)}
      onChange={(day) => onChange(day?.toString() ?? '')}
      onBlur={completeYear}
    />
  );
}

const clockOf = (time: Time | null): string => time?.toString().slice(0, 'HH:MM'.length) ?? '';

/** `HH:MM`. An hour that is left without minutes is that hour sharp. */
export function ClockField({
  value,
  onChange,
  ...props
}: OverStrings<SpectrumTimeFieldProps<Time>>): ReactNode {
  function completeHour(event: FocusEvent): void {
    const [hour, minute] = partsIn(event);
    if (hour! >= 0 && Number.isNaN(minute)) onChange(clockOf(new Time(hour)));
  }
  return (
    <TimeField
      {...props}
      UNSAFE_className="date-field"
      shouldForceLeadingZeros
      value={useParsed(value, parseTime)}
      onChange={(time) => onChange(clockOf(time))}
      onBlur={completeHour}
    />
  );
}
