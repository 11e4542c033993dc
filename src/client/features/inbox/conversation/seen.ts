import type { Chat } from '../../../model/chat';
import { NOTHING_SEEN, type Message, type Seen } from '../../../model/message';

/** The version of each message as it last was on the screen, by `sightingKey`. */
export type Sightings = ReadonlyMap<string, number>;

/** A server restored from a backup gives its ids out again. */
export const sightingKey = ({ id, timestamp }: Message): string => `${id} ${timestamp}`;

export interface Reading {
  seen: Seen;
  /** The customer's earliest edit that has yet to be on the screen. */
  unseenEditId: string | null;
}

/** `messages` are the loaded ones, latest first. */
export function readingOf(
  chat: Chat | undefined,
  messages: readonly Message[],
  sightings: Sightings,
): Reading {
  const seenUpTo =
    messages.find((one) => sightings.has(sightingKey(one)))?.id ?? NOTHING_SEEN.seenUpTo;
  const firstId = chat?.editedMessageId;
  if (!chat || !firstId) return { seen: { seenUpTo, seenEdit: 0 }, unseenEditId: null };

  // The chat names only its earliest unsettled edit, so any edit below that one may be another.
  const edits = messages
    .slice(0, messages.findIndex(({ id }) => id === firstId) + 1)
    .filter(({ author, earlierContents }) => author !== 'operator' && earlierContents?.length);
  const unseen = edits.findLast((one) => sightings.get(sightingKey(one)) !== one.version);
  const unseenEditId = edits.at(-1)?.id === firstId ? (unseen?.id ?? null) : firstId;
  const latest = Math.max(0, ...edits.map(({ version }) => version));
  // An older copy of the chat may not name an edit that was made further up.
  const seenEdit = unseenEditId === null && latest <= chat.version ? latest : 0;
  return { seen: { seenUpTo, seenEdit }, unseenEditId };
}
