// What the server accepts as the shop's settings. See `requests.ts` for how errors are worded.
import { IANAZone } from 'luxon';
import * as z from 'zod/mini';
import { MAX_NAME_LENGTH } from './limits';
import { byPhrase, MAX_PHRASE_LENGTH, MAX_SYNONYM_LENGTH, MAX_SYNONYMS } from './phrases';
import { flag, notBlank, string, text, moneyWithin } from './requests';
import { gap } from './shop';
import {
  byWeekday,
  MAX_DAY_NOTE_LENGTH,
  MAX_DELIVERY_PRICE,
  MAX_SPECIAL_DAYS,
} from './shop-settings';
import {
  isColor,
  isWebLink,
  MAX_ADDRESS_LENGTH,
  MAX_GREETING_LENGTH,
  MAX_SITES,
  siteOf,
} from './widget';

export const OBJECT = 'должно быть объектом';

export const time = string.check(
  z.regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'должно быть временем ЧЧ:ММ'),
);
const day = z.iso.date('должно быть датой ГГГГ-ММ-ДД');
const dayHours = z.nullable(z.object({ from: time, to: time }, OBJECT));
const money = moneyWithin(0, MAX_DELIVERY_PRICE);

const specialDay = z
  .object(
    { from: day, to: day, hours: dayHours, note: z.optional(text(MAX_DAY_NOTE_LENGTH)) },
    OBJECT,
  )
  .check(z.refine(({ from, to }) => from <= to, 'не должно заканчиваться раньше, чем начинается'));

const words = text(MAX_SYNONYM_LENGTH).check(
  z.trim(),
  z.regex(/[\p{L}\d]/u, 'должно содержать слово'),
);

const address = text(MAX_ADDRESS_LENGTH).check(z.trim());
const widget = z.object(
  {
    color: string.check(z.refine(isColor, 'должно быть цветом вида #0265dc')),
    greeting: text(MAX_GREETING_LENGTH).check(z.trim()),
    privacyUrl: address.check(
      z.refine(
        (url) => url === '' || isWebLink(url),
        'должно быть ссылкой, которая начинается с https:// или http://',
      ),
    ),
    asksConsent: flag,
    sites: z
      .array(
        address.check(
          z.refine((site) => siteOf(site) !== null, 'должно быть адресом сайта, например shop.ru'),
        ),
        'должно быть списком',
      )
      .check(z.maxLength(MAX_SITES, `не должно содержать больше ${MAX_SITES} сайтов`)),
  },
  OBJECT,
);

export const shopPatch = z.partial(
  z.object({
    assistantEnabled: flag,
    name: text(MAX_NAME_LENGTH).check(z.trim()),
    timezone: string.check(
      z.refine(
        (zone) => IANAZone.isValidZone(zone),
        'должно быть часовым поясом, например Europe/Moscow',
      ),
    ),
    hours: z.nullable(
      z.object(
        byWeekday(() => z._default(dayHours, null)),
        OBJECT,
      ),
    ),
    specialDays: z
      .array(specialDay, 'должно быть списком')
      .check(
        z.maxLength(MAX_SPECIAL_DAYS, `не должно содержать больше ${MAX_SPECIAL_DAYS} записей`),
      ),
    delivery: z.nullable(z.object({ price: money, freeFrom: z.optional(money) }, OBJECT)),
    phrases: z.object(
      byPhrase(() => z.optional(text(MAX_PHRASE_LENGTH).check(z.trim(), notBlank))),
      OBJECT,
    ),
    synonyms: z
      .array(z.object({ word: words, meaning: words }, OBJECT), 'должно быть списком')
      .check(z.maxLength(MAX_SYNONYMS, `не должно содержать больше ${MAX_SYNONYMS} пар`)),
    widget,
    takesOrders: flag,
    isChecklistHidden: flag,
    /** Of the settings that were edited. If it is given and no longer the latest, nothing changes. */
    version: z.int('должно быть целым числом'),
  }),
);

/** A gap as its notice showed it. */
export const seenGap = z.extend(gap, {
  noticedAt: z.iso.datetime('должно быть временем в формате ISO 8601'),
});
