// What the push routes accept. Each error text ends a sentence that begins with the field's name.
import * as z from 'zod/mini';
import { figure } from './limits';
import { OVERDUE_MINUTES } from './push';
import { flag, idUpTo, string } from './requests';
import { OBJECT, time } from './shop-requests';

const MAX_ENDPOINT_LENGTH = 2_000;

const base64url = (bytes: number) =>
  string.check(
    z.regex(
      new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}={0,2}$`),
      `должно быть ключом из ${bytes} байт в base64url`,
    ),
  );

/** A browser's `PushSubscription`, as JSON. */
export const pushSubscription = z.object({
  endpoint: idUpTo(MAX_ENDPOINT_LENGTH),
  keys: z.object({ p256dh: base64url(65), auth: base64url(16) }, OBJECT),
});
export type PushSubscriptionBody = z.infer<typeof pushSubscription>;

const { min, max } = OVERDUE_MINUTES;
const MINUTES = `должно быть целым числом от ${min} до ${figure(max)}`;

export const pushPreferencesPatch = z.partial(
  z.object({
    wait: flag,
    order: flag,
    handover: flag,
    snooze: flag,
    overdueMinutes: z.nullable(z.int(MINUTES).check(z.gte(min, MINUTES), z.lte(max, MINUTES))),
    quietHours: z.nullable(
      z
        .object({ from: time, to: time }, OBJECT)
        .check(z.refine(({ from, to }) => from !== to, 'должно иметь разные начало и конец')),
    ),
  }),
);
