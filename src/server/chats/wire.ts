import type { Selectable } from 'kysely';
import type { WireChat, WireChatDetails } from '../../contract/chat';
import type { ChatsTable } from '../db/tables';

export type ChatRow = Selectable<ChatsTable>;

function waitingPreviewOf(row: ChatRow): string | undefined {
  const isBuried = row.last_inbound_id > 0 && row.last_inbound_id !== row.last_message_id;
  return row.waiting_since !== null && isBuried ? row.last_inbound : undefined;
}

export const toWireChat = (row: ChatRow): WireChat => ({
  id: row.id,
  name: row.name,
  phone_number: row.phone ?? undefined,
  ai_enabled: row.ai_enabled === 1,
  last_message: row.last_message,
  updated_at: new Date(row.updated_at).toISOString(),
  unread_count: row.unread_count,
  waiting_since: row.waiting_since === null ? null : new Date(row.waiting_since).toISOString(),
  waiting_preview: waitingPreviewOf(row),
  channel: row.channel,
  tags: JSON.parse(row.tags) as string[],
  assistant_pause: row.assistant_pause,
  handoff_reason: row.handoff_reason,
  suggested_sources: JSON.parse(row.suggested_sources) as string[],
  note: row.note,
  reply_until: row.reply_until === null ? undefined : new Date(row.reply_until).toISOString(),
  is_sample: row.sample !== null,
  position: row.last_message_id,
  version: row.version,
});

export const toWireChatDetails = (row: ChatRow): WireChatDetails => ({
  ...toWireChat(row),
  contactName: row.name,
  aiEnabled: row.ai_enabled === 1,
});
