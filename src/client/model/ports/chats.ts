import type { UploadWatch } from '../../../browser/post-file';
import type { Attachment } from '../attachment';
import type { Chat, ChatDetails } from '../chat';
import type { Message, OutgoingMessage, Seen } from '../message';
import type { Page } from '../paged-list';

/** The five calls. Each rejects with a `RequestError`; none retries by itself. */
export interface ChatsPort {
  /** Whether a message sent twice under one `clientId` is stored once. */
  readonly deduplicates: boolean;
  list(page: string | null, signal: AbortSignal): Promise<Page<Chat>>;
  details(chatId: string, signal: AbortSignal): Promise<ChatDetails>;
  /** Resolves to the changed chat, or to null if the server's reply does not describe it. */
  setAi(chatId: string, aiEnabled: boolean): Promise<Chat | null>;
  messages(chatId: string, page: string | null, signal: AbortSignal): Promise<Page<Message>>;
  /** Resolves to the stored message, or to null if the server's reply does not describe it. */
  send(message: OutgoingMessage): Promise<Message | null>;
}

/** The chats to offer when no server answers. `ChatsPort` serves them without a request. */
export interface DemoPort {
  chats(): readonly Chat[];
  has(chatId: string): boolean;
}

/** Search among all chats, loaded or not. */
export interface SearchPort {
  find(query: string, page: string | null, signal: AbortSignal): Promise<Page<Chat>>;
  /** Like `ChatsPort.messages`, in the largest pages there are, to reach an old match quickly. */
  manyMessages(chatId: string, page: string | null, signal: AbortSignal): Promise<Page<Message>>;
}

export interface CustomerFields {
  name: string;
  /** Empty for none. */
  phone: string;
  tags: readonly string[];
  note: string;
}

/** What a team does with chats besides writing in them. */
export interface TeamPort {
  /** Whatever has not been seen stays unread. */
  markRead(chatId: string, seen: Seen): Promise<Chat>;
  /** The chats that wait for a person, longest wait first. */
  waiting(page: string | null, signal: AbortSignal): Promise<Page<Chat>>;
  dismissWait(chatId: string, seen: Seen): Promise<Chat>;
  /** Ends the assistant's pause in the chat, without moving its switch. */
  resume(chatId: string): Promise<Chat>;
  /** Resolves to null, and changes nothing, if one of these fields has changed since `version`. */
  edit(
    chatId: string,
    fields: Partial<CustomerFields>,
    version: number | null,
  ): Promise<Chat | null>;
  /** Queues again a message that its messenger did not take, or may not have. */
  resend(messageId: string): Promise<Message>;
  /** Leaves such a message as it is, so that its chat no longer waits for it. */
  dismissReply(messageId: string): Promise<Message>;
  erase(chatId: string): Promise<void>;
}

export interface PhotosPort {
  /** Hands the server a file for a message still to be sent. Rejects with a `RequestError`. */
  upload(chatId: string, file: Blob, watch: UploadWatch): Promise<Attachment>;
}
