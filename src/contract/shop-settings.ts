// What the owner sets for the whole shop. Days are `YYYY-MM-DD` and times `HH:MM`, on its clock.
import * as z from 'zod/mini';
import { byPhrase } from './phrases';
import { wireShop } from './shop';
import type { WidgetSettings } from './widget';

/** In the order of ISO weekdays. */
export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export const byWeekday = <Value>(valueOf: (day: Weekday) => Value): Record<Weekday, Value> =>
  Object.fromEntries(WEEKDAYS.map((day) => [day, valueOf(day)])) as Record<Weekday, Value>;

export const MAX_SPECIAL_DAYS = 100;
export const MAX_DAY_NOTE_LENGTH = 200;
export const MAX_DELIVERY_PRICE = 10_000_000;

/** Null is a day off. A `to` that is not after `from` is on the next day. */
const dayHours = z.nullable(z.object({ from: z.string(), to: z.string() }));
export type DayHours = z.infer<typeof dayHours>;

const specialDay = z.object({
  from: z.string(),
  to: z.string(),
  hours: dayHours,
  note: z.optional(z.string()),
});
export type SpecialDay = z.infer<typeof specialDay>;

/** Customers' `word` stands for the Guide's `meaning`, and the other way round. */
const synonym = z.object({ word: z.string(), meaning: z.string() });
export type Synonym = z.infer<typeof synonym>;

const widget: z.ZodMiniType<WidgetSettings, WidgetSettings> = z.object({
  color: z.string(),
  greeting: z.string(),
  privacyUrl: z.string(),
  asksConsent: z.boolean(),
  sites: z.array(z.string()),
});

const shopSettings = z.object({
  /** Empty until the owner gives one. */
  name: z.string(),
  timezone: z.string(),
  hours: z.nullable(z.object(byWeekday(() => dayHours))),
  /** Where two overlap, the shorter counts. */
  specialDays: z.array(specialDay),
  /** In roubles. Null when a person names the price. */
  delivery: z.nullable(z.object({ price: z.number(), freeFrom: z.optional(z.number()) })),
  /** Whether the assistant takes orders, given a catalogue. */
  takesOrders: z.boolean(),
  /** Only those that the owner has reworded. */
  phrases: z.object(byPhrase(() => z.optional(z.string()))),
  synonyms: z.array(synonym),
  widget,
  isChecklistHidden: z.boolean(),
});
export type ShopSettings = z.infer<typeof shopSettings>;

/** All of `GET /api/shop`. The first screen reads only `wireShop` of it. */
export const wireWholeShop = z.extend(wireShop, {
  ...shopSettings.shape,
  /** The settings that the environment gives, and the page therefore cannot change. */
  locked: z.array(z.string()),
  /** Of the settings alone. */
  version: z.number(),
});
export type WireWholeShop = z.infer<typeof wireWholeShop>;
