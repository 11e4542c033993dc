import { z } from 'zod';
import type { IncomingAttachment, Sender, Update } from '../messenger';
import { placeholder, readAttachment, readLocation } from './attachments';

const maxForwardDepth = 5;

const content = z.object({
  text: z.string().catch(''),
  attachments: z.array(z.unknown()).catch([]),
  fwd_messages: z.array(z.unknown()).catch([]),
  geo: z.unknown().optional(),
});

const message = content
  .extend({
    from_id: z.int().positive(),
    peer_id: z.int(),
    // `id` can be 0 in a community's events; this one is always there, and unique in its dialog.
    conversation_message_id: z.int(),
    date: z.number(),
    update_time: z.number().optional(),
  })
  // Rules out group chats, and the community's own messages.
  .refine((it) => it.from_id === it.peer_id);

const event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message_new'), object: z.object({ message }) }),
  z.object({ type: z.literal('message_edit'), object: message }),
]);

export interface CustomerEvent {
  isEdit: boolean;
  message: z.infer<typeof message>;
}

/** Nothing comes of an event that is not a person's message in a private dialog. */
export function readEvent(raw: unknown): CustomerEvent[] {
  const it = event.safeParse(raw).data;
  if (!it) return [];
  return it.type === 'message_new'
    ? [{ isEdit: false, message: it.object.message }]
    : [{ isEdit: true, message: it.object }];
}

function withForwards(part: z.infer<typeof content>, depth = 0): z.infer<typeof content>[] {
  if (depth === maxForwardDepth) return [part];
  const forwards = part.fwd_messages.flat().flatMap((it) => content.safeParse(it).data ?? []);
  return [part, ...forwards.flatMap((it) => withForwards(it, depth + 1))];
}

export function toUpdate({ isEdit, message }: CustomerEvent, from: Sender): Update {
  const externalId = String(message.conversation_message_id);
  const parts = withForwards(message);
  const text = parts.flatMap((it) => it.text || []).join('\n\n');
  if (isEdit) {
    const editedAt = (message.update_time ?? message.date) * 1000;
    return { kind: 'edit', from, externalId, editedAt, text };
  }

  const attachments: IncomingAttachment[] = parts.flatMap((part) => [
    ...part.attachments.flatMap((it) => readAttachment(it, text)),
    ...readLocation(part.geo),
  ]);
  if (parts.length > 1) attachments.unshift({ kind: 'other', label: 'Пересланное сообщение' });
  if (!text && attachments.length === 0) attachments.push(placeholder());
  return { kind: 'message', from, externalId, sentAt: message.date * 1000, text, attachments };
}
