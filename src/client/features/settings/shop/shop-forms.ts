import {
  byWeekday,
  MAX_DELIVERY_PRICE,
  type DayHours,
  type SpecialDay,
  type Weekday,
} from '../../../../contract/shop-settings';
import { readSum, typedOf } from '../../../../contract/money';
import type { ShopForm } from '../shop-form.machine';

export type FieldsOf<Form> = Form extends ShopForm<infer Fields> ? Fields : never;

export const USUAL_HOURS = { from: '09:00', to: '21:00' };

const isFilled = (hours: DayHours): boolean => !hours || (hours.from !== '' && hours.to !== '');

export const nameForm: ShopForm<{ name: string; timezone: string }> = {
  fieldsOf: ({ name, timezone }) => ({ name, timezone }),
  isValid: ({ name }) => name.trim() !== '',
  changesOf: (fields) => fields,
};

export const hoursForm: ShopForm<Record<Weekday, DayHours>> = {
  fieldsOf: ({ hours }) => hours ?? byWeekday(() => USUAL_HOURS),
  isValid: (week) => Object.values(week).every(isFilled),
  changesOf: (hours) => ({ hours }),
};

/** A date field takes «27» for the year 27. */
export const isDay = (day: string): boolean => /^2\d{3}-/.test(day);
/** An empty last day means one day. */
export const endsWell = ({ from, to }: SpecialDay): boolean =>
  to === '' || (isDay(to) && from <= to);

export const specialDaysForm: ShopForm<{ days: SpecialDay[] }> = {
  fieldsOf: ({ specialDays }) => ({ days: specialDays }),
  isValid: ({ days }) =>
    days.every((day) => isDay(day.from) && endsWell(day) && isFilled(day.hours)),
  changesOf: ({ days }) => ({
    specialDays: days
      .map((day) => ({ ...day, to: day.to || day.from, note: day.note?.trim() || undefined }))
      .sort((one, other) => one.from.localeCompare(other.from)),
  }),
};

export const sumOf = (typed: string): number | null => readSum(typed, MAX_DELIVERY_PRICE);

export const deliveryForm: ShopForm<{ isFixed: boolean; price: string; freeFrom: string }> = {
  fieldsOf: ({ delivery }) => ({
    isFixed: delivery !== null,
    price: typedOf(delivery?.price),
    freeFrom: typedOf(delivery?.freeFrom),
  }),
  isValid: ({ isFixed, price, freeFrom }) =>
    !isFixed || (sumOf(price) !== null && (freeFrom.trim() === '' || sumOf(freeFrom) !== null)),
  changesOf: ({ isFixed, price, freeFrom }) => ({
    delivery: isFixed ? { price: sumOf(price) ?? 0, freeFrom: sumOf(freeFrom) ?? undefined } : null,
  }),
};
