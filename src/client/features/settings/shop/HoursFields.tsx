import { ActionButton, Checkbox, TextField } from '@adobe/react-spectrum';
import Delete from '@spectrum-icons/workflow/Delete';
import type { ReactNode } from 'react';
import {
  byWeekday,
  MAX_DAY_NOTE_LENGTH,
  MAX_SPECIAL_DAYS,
  WEEKDAYS,
  type DayHours,
  type SpecialDay,
  type Weekday,
} from '../../../../contract/shop-settings';
import { ClockField, DayField } from '../../../ui/DateFields';
import type { Draft } from '../../../ui/Editor';
import { IconButton } from '../../../ui/IconButton';
import { endsWell, isDay, USUAL_HOURS } from './shop-forms';
import { DAY_NAMES, shopText as text } from './shop.text';

interface DayProps {
  label: string;
  hours: DayHours;
  onChange(hours: DayHours): void;
}

function DayFields({ label, hours, onChange }: DayProps): ReactNode {
  return (
    <div className="settings-day">
      <Checkbox
        isEmphasized
        isSelected={hours !== null}
        onChange={(isOpen) => onChange(isOpen ? USUAL_HOURS : null)}
      >
        {label}
      </Checkbox>
      {hours ? (
        <div className="settings-day__times">
          <ClockField
            width="100%"
            aria-label={text.opens(label)}
            value={hours.from}
            onChange={(from) => onChange({ ...hours, from })}
          />
          –
          <ClockField
            width="100%"
            aria-label={text.closes(label)}
            value={hours.to}
            onChange={(to) => onChange({ ...hours, to })}
          />
        </div>
      ) : (
        <span className="settings-day__times settings-card__hint">{text.dayOff}</span>
      )}
    </div>
  );
}

export function WeekFields({ fields, change }: Draft<Record<Weekday, DayHours>>): ReactNode {
  return (
    <>
      {WEEKDAYS.map((day) => (
        <DayFields
          key={day}
          label={DAY_NAMES[day]}
          hours={fields[day]}
          onChange={(hours) => change({ [day]: hours })}
        />
      ))}
      <p className="settings-card__hint">{text.hoursRule}</p>
      <ActionButton
        alignSelf="start"
        isDisabled={!fields.mon}
        onPress={() => change(byWeekday((day) => fields[day] && fields.mon))}
      >
        {text.sameEveryDay}
      </ActionButton>
    </>
  );
}

export function SpecialDaysFields({
  fields: { days },
  change,
}: Draft<{ days: SpecialDay[] }>): ReactNode {
  return (
    <>
      {days.map((day, index) => {
        const set = (some: Partial<SpecialDay>): void =>
          change({ days: days.with(index, { ...day, ...some }) });
        return (
          <div
            key={index}
            className="settings-special-day"
            role="group"
            aria-label={`${text.specialDays}: ${index + 1}`}
          >
            <div className="settings-pair">
              <DayField
                width="100%"
                label={text.firstDay}
                errorMessage={text.wrongDay}
                validationState={day.from !== '' && !isDay(day.from) ? 'invalid' : undefined}
                value={day.from}
                onChange={(from) => set({ from })}
              />
              <DayField
                width="100%"
                label={text.lastDay}
                description={text.lastDayHint}
                errorMessage={isDay(day.to) ? text.wrongLastDay : text.wrongDay}
                validationState={endsWell(day) ? undefined : 'invalid'}
                value={day.to}
                onChange={(to) => set({ to })}
              />
            </div>
            <DayFields label={text.isOpen} hours={day.hours} onChange={(hours) => set({ hours })} />
            <div className="settings-row">
              <TextField
                width="100%"
                label={text.note}
                maxLength={MAX_DAY_NOTE_LENGTH}
                value={day.note ?? ''}
                onChange={(note) => set({ note })}
              />
              <IconButton
                label={text.removeDay}
                onPress={() => change({ days: days.toSpliced(index, 1) })}
              >
                <Delete />
              </IconButton>
            </div>
          </div>
        );
      })}
      <ActionButton
        alignSelf="start"
        isDisabled={days.length >= MAX_SPECIAL_DAYS}
        onPress={() => change({ days: [...days, { from: '', to: '', hours: null }] })}
      >
        {text.addDay}
      </ActionButton>
    </>
  );
}
