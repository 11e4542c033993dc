import type { WireMessage } from '../../contract/message';
import {
  endLapsedPauses,
  noteCustomerMessage,
  noteOperatorReply,
} from '../assistant/conduct/chat-state';
import type { Channel, InboundMessage } from '../channels/channel';
import { createChat, findChatAt, requireChat } from '../chats/store';
import type { ChatRow } from '../chats/wire';
import { Failure } from '../http/failure';
import type { Journal, Tx } from '../live/journal';
import { keepIfSample } from '../samples/store';
import { appendMessage, findOriginal, type NewMessage } from './store';

interface Reply {
  chatId: string;
  content: string;
  senderKey?: string;
  authorName?: string;
  uploadId?: string;
}

/**
 * Where messages pass between the shop and its channels. `receive` and `reply` resolve once the
 * message is on disk, and answer a repeat with the original, changing nothing.
 */
export interface Exchange {
  /** The one way in for a customer's message. Their first one opens the chat. */
  receive(message: InboundMessage): Promise<WireMessage>;
  /** The same, as part of the caller's write. */
  admit(tx: Tx, message: InboundMessage): Promise<WireMessage>;
  reply(reply: Reply): Promise<WireMessage>;
  /** Sends the assistant's words, within the write that found them still wanted. */
  speak(
    tx: Tx,
    chat: ChatRow,
    words: Pick<NewMessage, 'content' | 'sources' | 'countsAsReply'>,
  ): Promise<WireMessage>;
  /** Whether a channel is there to carry a message to this chat's customer. */
  reaches(chat: ChatRow): boolean;
}

interface Options {
  journal: Journal;
  channels: Channel[];
  newChatAi: boolean;
}

/** Stands in for the channel of a sample chat, whose customer does not exist. */
const nowhere: Channel = { name: 'sample', replyStatus: 'sent', onStored: () => undefined };

export function createExchange({ journal, channels, newChatAi }: Options): Exchange {
  const channelOf = (chat: ChatRow): Channel | undefined =>
    chat.sample ? nowhere : channels.find(({ name }) => name === chat.channel);

  async function store(tx: Tx, chat: ChatRow, draft: NewMessage): Promise<WireMessage> {
    const channel = channelOf(chat);
    if (!channel) throw new Failure('channel_unavailable');
    const status = draft.author === 'customer' ? undefined : channel.replyStatus;
    const message = await appendMessage(tx, chat, { ...draft, status });
    tx.afterCommit(() => channel.onStored(chat.customer_id, message));
    return status === 'queued' && channel.queue ? channel.queue.add(tx, chat, message) : message;
  }

  async function admit(tx: Tx, inbound: InboundMessage): Promise<WireMessage> {
    const { from, isLocal = false, ...carried } = inbound;
    // A pause that has just lapsed must not catch this message.
    await endLapsedPauses(tx);
    const chat =
      (await findChatAt(tx.db, from)) ?? (await createChat(tx, { ...from, aiEnabled: newChatAi }));
    const draft: NewMessage = { ...carried, author: 'customer' };
    const original = await findOriginal(tx.db, chat.id, draft);
    if (original) return original;

    const message = await store(tx, chat, draft);
    await noteCustomerMessage(tx, chat, message, isLocal);
    return message;
  }

  return {
    receive: (message) => journal.write((tx) => admit(tx, message)),

    admit,

    reply: ({ chatId, ...carried }) =>
      journal.write(async (tx) => {
        const chat = await requireChat(tx.db, chatId);
        const draft: NewMessage = { ...carried, author: 'operator' };
        const original = await findOriginal(tx.db, chat.id, draft);
        if (original) return original;

        await keepIfSample(tx, chat);
        const message = await store(tx, chat, draft);
        await noteOperatorReply(tx, chat);
        return message;
      }),

    speak: (tx, chat, words) => store(tx, chat, { ...words, author: 'assistant' }),

    reaches: (chat) => channelOf(chat) !== undefined,
  };
}
