import type { WireChat } from '../../../contract/chat';
import type { WireExample, WireRecord } from '../../../contract/guide';
import type { WireMessage } from '../../../contract/message';
import type { WireProduct } from '../../../contract/product';
import type { Chat } from '../../model/chat';
import type { Example, KnowledgeRecord } from '../../model/guide';
import type { Message } from '../../model/message';
import type { Product } from '../../model/ports/products';

export const chatFromWire = (chat: WireChat): Chat => ({
  id: chat.id,
  position: chat.position,
  version: chat.version,
  name: chat.name,
  phone: chat.phone_number ?? null,
  contactName: chat.name,
  aiEnabled: chat.ai_enabled,
  lastMessage: {
    content: chat.last_message,
    timestamp: Date.parse(chat.updated_at),
    author: chat.last_author,
    authorName: chat.last_author_name,
  },
  unreadCount: chat.unread_count,
  waitingSince: chat.waiting_since === null ? null : Date.parse(chat.waiting_since),
  waitingPreview: chat.waiting_preview,
  editedMessageId: chat.edited_message_id,
  undeliveredCount: chat.undelivered_count,
  assistant: {
    pause: chat.assistant_pause,
    handoffReason: chat.handoff_reason,
    suggested: chat.suggested_sources,
  },
  status: chat.status,
  snoozedUntil: chat.snoozed_until,
  assignee: chat.assignee,
  channel: chat.channel,
  tags: chat.tags,
  note: chat.note,
  ...(chat.reply_until && { replyUntil: Date.parse(chat.reply_until) }),
  ...(chat.personal_account && { personalAccount: chat.personal_account }),
  ...(chat.match && { match: { messageId: chat.match.message_id, excerpt: chat.match.excerpt } }),
  origin: chat.is_sample ? 'sample' : 'real',
});

/** Less than this is no more than two clocks' disagreement. */
const LATE_MS = 5 * 60_000;

function lateTimeOf({ sentAt = '', timestamp }: WireMessage): number | undefined {
  const time = Date.parse(sentAt);
  return Date.parse(timestamp) - time > LATE_MS ? time : undefined;
}

export const messageFromWire = (message: WireMessage): Message => ({
  id: message.id,
  position: message.position,
  version: message.version,
  content: message.content,
  role: message.role,
  timestamp: Date.parse(message.timestamp),
  sentAt: lateTimeOf(message),
  author: message.author,
  authorName: message.authorName,
  external: message.external,
  status: message.status ?? null,
  statusReason: message.statusReason,
  isDismissed: message.isDismissed,
  earlierContents: message.earlierContents,
  attachments: message.attachments,
  quote: message.quote,
  forwarded: message.forwarded,
  origin: message.origin,
  album: message.album,
  reactions: message.reactions,
  isDeleted: message.isDeleted,
  sources: message.sources,
  products: message.products,
  asks: message.asks,
  choices: message.choices,
  internal: message.internal,
  clientId: message.clientId ?? null,
});

export const recordFromWire = ({
  is_sample,
  valid_from,
  valid_to,
  replaces,
  ...record
}: WireRecord): KnowledgeRecord => ({
  dates: { from: valid_from ?? '', to: valid_to ?? '' },
  replaces: valid_from === null ? undefined : replaces,
  ...record,
  isSample: is_sample,
});

export const exampleFromWire = ({ is_sample, ...example }: WireExample): Example => ({
  ...example,
  isSample: is_sample,
});

export const productFromWire = (product: WireProduct): Product => ({
  ...product,
  position: -product.position,
});
