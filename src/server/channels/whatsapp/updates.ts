import { z } from 'zod';
import { cleanLine } from '../inbound/clean';
import { each, UNREADABLE, UNSUPPORTED, words } from '../inbound/content';
import type { Sender, Update } from '../messenger';
import { contentOf, typed, withContext } from './content';
import { pauseFor, reasonFor } from './faults';

const wireContact = z.object({
  wa_id: words,
  user_id: words,
  profile: z.object({ name: words, username: words }).optional(),
});
type WireContact = z.infer<typeof wireContact>;

const wireMessage = typed.extend({
  id: z.string(),
  from: words,
  from_user_id: words,
  group_id: words,
  timestamp: z.coerce.number().positive(),
});
type WireMessage = z.infer<typeof wireMessage>;

const wireEdit = z.object({ original_message_id: z.string(), message: typed });
const wireReaction = z.object({ message_id: z.string(), emoji: words });
const wireRevoke = z.object({ original_message_id: z.string() });

const wireStatus = z.object({
  id: z.string(),
  status: z.enum(['sent', 'delivered', 'read', 'played', 'failed']),
  biz_opaque_callback_data: words,
  errors: each(z.object({ code: z.number() })),
});

const wireChange = z.object({
  field: z.literal('messages'),
  value: z.object({
    metadata: z.object({ phone_number_id: z.string() }),
    contacts: each(wireContact),
    messages: z.array(z.unknown()).catch([]),
    statuses: each(wireStatus),
  }),
});

const wireBatch = z.object({ entry: each(z.object({ changes: each(wireChange) })) });

function senderOf(message: WireMessage, contacts: WireContact[]): Sender | undefined {
  const contact = contacts.find(
    ({ user_id, wa_id }) =>
      (user_id && user_id === message.from_user_id) || (wa_id && wa_id === message.from),
  );
  // An empty id is none: as an alias it would join the chats of all who came with it.
  const digits = message.from || contact?.wa_id;
  const userId = message.from_user_id || contact?.user_id || undefined;
  // Replies go to the phone when it is known: a test number refuses a user id.
  const customerId = digits || userId;
  if (!customerId) return undefined;
  const phone = digits && /^\d+$/.test(digits) ? `+${digits}` : undefined;
  const username = contact?.profile?.username;
  const name = cleanLine(contact?.profile?.name) ?? username ?? phone;
  const alias = userId === customerId ? undefined : userId;
  return { customerId, alias, name: name ?? 'Клиент из WhatsApp', phone, username };
}

function readMessage(raw: unknown, contacts: WireContact[]): Update[] {
  const message = wireMessage.safeParse(raw).data;
  if (message?.group_id) return [];
  const from = message && senderOf(message, contacts);
  if (!from) return [UNREADABLE];
  const at = message.timestamp * 1000;

  const reaction = wireReaction.safeParse(message.reaction).data;
  if (reaction) {
    const emojis = reaction.emoji ? [reaction.emoji] : [];
    return [{ kind: 'reaction', from, externalId: reaction.message_id, emojis, at }];
  }
  const revoke = wireRevoke.safeParse(message.revoke).data;
  if (revoke) return [{ kind: 'deletion', from, externalId: revoke.original_message_id, at }];

  const edit = wireEdit.safeParse(message.edit).data;
  const edited = edit && contentOf(edit.message);
  if (edited) {
    // An edit of words alone says nothing of the product that they ask about.
    const attachments = edited.attachments.length > 0 ? edited.attachments : undefined;
    const externalId = edit.original_message_id;
    return [{ kind: 'edit', from, externalId, editedAt: at, text: edited.text, attachments }];
  }
  const content = withContext(
    contentOf(message) ?? { text: '', attachments: [UNSUPPORTED] },
    message,
  );
  return [{ kind: 'message', from, externalId: message.id, sentAt: at, ...content }];
}

function readStatus(wire: z.infer<typeof wireStatus>): Update {
  return {
    kind: 'status',
    externalId: wire.id,
    key: wire.biz_opaque_callback_data,
    status: wire.status === 'played' ? 'read' : wire.status,
    reason: wire.status === 'failed' ? reasonFor(wire.errors[0]?.code) : undefined,
    retryAfterMs: wire.status === 'failed' ? pauseFor(wire.errors[0]?.code) : undefined,
  };
}

/** One Meta app may serve several numbers, and all of them share its webhook. */
export function readBatch(raw: unknown, phoneNumberId: string): Update[] {
  return (wireBatch.safeParse(raw).data?.entry ?? [])
    .flatMap(({ changes }) => changes)
    .filter(({ value }) => value.metadata.phone_number_id === phoneNumberId)
    .flatMap(({ value }) => [
      ...value.messages.flatMap((message) => readMessage(message, value.contacts)),
      ...value.statuses.map(readStatus),
    ]);
}
