import { z } from 'zod';
import type { Sender, Update } from '../messenger';
import { contentOf, typed, UNKNOWN_CONTENT } from './content';
import { reasonFor } from './faults';

/** The items that fit; an odd one costs its neighbours nothing. */
const each = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(z.unknown())
    .catch([])
    .transform((items) => items.flatMap((raw) => item.safeParse(raw).data ?? []));

const optionalText = z.string().min(1).optional().catch(undefined);

const wireContact = z.object({
  wa_id: optionalText,
  user_id: optionalText,
  profile: z.object({ name: optionalText, username: optionalText }).optional(),
});
type WireContact = z.infer<typeof wireContact>;

const wireMessage = typed.extend({
  id: z.string(),
  from: optionalText,
  from_user_id: optionalText,
  group_id: optionalText,
  timestamp: z.coerce.number().positive(),
});
type WireMessage = z.infer<typeof wireMessage>;

const wireEdit = z.object({ original_message_id: z.string(), message: typed });

const wireStatus = z.object({
  id: z.string(),
  status: z.enum(['sent', 'delivered', 'read', 'played', 'failed']),
  biz_opaque_callback_data: optionalText,
  errors: each(z.object({ code: z.number() })),
});

const wireChange = z.object({
  field: z.literal('messages'),
  value: z.object({
    metadata: z.object({ phone_number_id: z.string() }),
    contacts: each(wireContact),
    messages: each(wireMessage),
    statuses: each(wireStatus),
  }),
});

const wireBatch = z.object({ entry: each(z.object({ changes: each(wireChange) })) });

/** These are not something a customer said, and ask for no answer. */
const SILENT_TYPES = ['reaction', 'revoke', 'system'];

function senderOf(message: WireMessage, contacts: WireContact[]): Sender | undefined {
  const contact = contacts.find(
    ({ user_id, wa_id }) =>
      (user_id && user_id === message.from_user_id) || (wa_id && wa_id === message.from),
  );
  const digits = message.from ?? contact?.wa_id;
  const customerId = message.from_user_id ?? contact?.user_id ?? digits;
  if (!customerId) return undefined;
  const phone = digits && /^\d+$/.test(digits) ? `+${digits}` : undefined;
  const name = contact?.profile?.name ?? contact?.profile?.username ?? phone;
  return { customerId, name: name ?? 'Клиент из WhatsApp', phone };
}

function readMessage(message: WireMessage, contacts: WireContact[]): Update[] {
  const from = senderOf(message, contacts);
  if (!from || message.group_id || SILENT_TYPES.includes(message.type)) return [];
  const at = message.timestamp * 1000;

  const edit = wireEdit.safeParse(message.edit).data;
  const text = edit && contentOf(edit.message)?.text;
  if (edit && text !== undefined) {
    return [{ kind: 'edit', from, externalId: edit.original_message_id, editedAt: at, text }];
  }
  const content = contentOf(message) ?? UNKNOWN_CONTENT;
  return [{ kind: 'message', from, externalId: message.id, sentAt: at, ...content }];
}

function readStatus(wire: z.infer<typeof wireStatus>): Update {
  return {
    kind: 'status',
    externalId: wire.id,
    key: wire.biz_opaque_callback_data,
    status: wire.status === 'played' ? 'read' : wire.status,
    reason: wire.status === 'failed' ? reasonFor(wire.errors[0]?.code) : undefined,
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
