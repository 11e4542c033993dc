import type { ChatStatus } from '../../../contract/chat';
import type { Chat, ChatFilter } from '../chat';
import type { Message, NoteDraft, Seen } from '../message';
import type { Page } from '../paged-list';
import type { Account } from './staff';

export type ChatChange =
  | ({ status: ChatStatus; snoozedUntil?: string } & Seen)
  /** Refused if the chat has meanwhile become someone else's than `assigneeWas`. */
  | { assigneeId: string | null; assigneeWas: string | null };

/** Statuses, assignees and notes. Each call rejects with a `RequestError`. */
export interface TeamworkPort {
  list(
    filter: ChatFilter & { q: string },
    page: string | null,
    signal: AbortSignal,
  ): Promise<Page<Chat>>;
  tags(signal: AbortSignal): Promise<string[]>;
  staff(signal: AbortSignal): Promise<Account[]>;
  /** Closing or snoozing is refused while the chat has something that was not seen. */
  change(chatId: string, change: ChatChange): Promise<Chat>;
  /** Resolves to the chats as they now are. One that has something unseen is not closed. */
  close(chats: readonly ({ id: string } & Seen)[]): Promise<Chat[]>;
  /** Stored once however often it is sent, and only under the account that wrote it. */
  addNote(chatId: string, note: NoteDraft, operatorId: string | null): Promise<Message>;
}
