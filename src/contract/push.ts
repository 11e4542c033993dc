import * as z from 'zod/mini';

/** What anybody may ask to be told of. */
export const PUSH_SUBJECTS = ['wait', 'order', 'handover', 'snooze'] as const;
/** `overdue` is a wait that nobody has answered, and goes to owners alone. */
export type PushKind = (typeof PUSH_SUBJECTS)[number] | 'overdue';

export const OVERDUE_MINUTES = { min: 1, usual: 15, max: 1_440 };

/** A person's, on all her devices. */
export const pushPreferences = z.object({
  wait: z.boolean(),
  order: z.boolean(),
  handover: z.boolean(),
  snooze: z.boolean(),
  /** How long a wait lasts before an owner is told. Null for never. */
  overdueMinutes: z.nullable(z.number()),
  /** `HH:MM` on the shop's clock. A `to` before `from` is on the next day. */
  quietHours: z.nullable(z.object({ from: z.string(), to: z.string() })),
});
export type PushPreferences = z.infer<typeof pushPreferences>;

export const wirePush = z.object({
  /** What a browser subscribes with. */
  publicKey: z.string(),
  /** Where this session's pushes go, if anywhere. */
  endpoint: z.nullable(z.string()),
  preferences: pushPreferences,
  isOwner: z.boolean(),
  timezone: z.string(),
});
export type WirePush = z.infer<typeof wirePush>;

/** What the push service said. It does not tell whether the device has shown the push. */
export const wirePushOutcome = z.object({
  /** `gone` ends the subscription; after `unavailable` a later attempt may work. */
  outcome: z.enum(['accepted', 'gone', 'refused', 'unavailable']),
  /** Null if it did not answer. */
  status: z.nullable(z.number()),
});
export type PushOutcome = z.infer<typeof wirePushOutcome>;

/** What the service worker gets. A device may run an older worker, so fields are only ever added. */
export interface PushMessage {
  title: string;
  body: string;
  /** The page that a tap opens. */
  path: string;
  /** A notification replaces an earlier one with the same tag. */
  tag: string;
  /** The key under which an open page alerts of the same thing. */
  alertKey?: string;
}
