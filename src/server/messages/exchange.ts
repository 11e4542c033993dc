import type { WireMessage } from '../../contract/message';
import type { Channel, InboundMessage } from '../channels/channel';
import { createChat, findChatAt, requireChat } from '../chats/store';
import type { ChatRow } from '../chats/wire';
import { Failure } from '../http/failure';
import type { Journal, Tx } from '../live/journal';
import { keepIfSample } from '../samples/store';
import { appendMessage, findOriginal, type NewMessage } from './store';

export interface Reply {
  chatId: string;
  content: string;
  senderKey?: string;
}

/**
 * Where messages pass between the shop and its channels. Both calls resolve once the message is
 * on disk, and answer a repeat with the original, changing nothing.
 */
export interface Exchange {
  /** The one way in for a customer's message. Their first one opens the chat. */
  receive(message: InboundMessage): Promise<WireMessage>;
  reply(reply: Reply): Promise<WireMessage>;
}

interface Options {
  journal: Journal;
  channels: Channel[];
  newChatAi: boolean;
}

/** Stands in for the channel of a sample chat, whose customer does not exist. */
const nowhere: Channel = { name: 'sample', replyStatus: 'sent', onStored: () => undefined };

export function createExchange({ journal, channels, newChatAi }: Options): Exchange {
  function channelOf(chat: ChatRow): Channel {
    const channel = chat.sample ? nowhere : channels.find(({ name }) => name === chat.channel);
    if (!channel) throw new Failure('channel_unavailable');
    return channel;
  }

  async function storeOnce(tx: Tx, chat: ChatRow, draft: NewMessage): Promise<WireMessage> {
    const original = await findOriginal(tx.db, chat.id, draft);
    if (original) return original;

    const channel = channelOf(chat);
    const status = draft.author === 'customer' ? undefined : channel.replyStatus;
    const message = await appendMessage(tx, chat, { ...draft, status });
    tx.afterCommit(() => channel.onStored(chat.customer_id, message));
    return message;
  }

  return {
    receive: ({ from, content, senderKey }) =>
      journal.write(async (tx) => {
        const chat =
          (await findChatAt(tx.db, from)) ??
          (await createChat(tx, { ...from, aiEnabled: newChatAi }));
        return storeOnce(tx, chat, { author: 'customer', content, senderKey });
      }),

    reply: ({ chatId, content, senderKey }) =>
      journal.write(async (tx) => {
        const chat = await requireChat(tx.db, chatId);
        await keepIfSample(tx, chat);
        return storeOnce(tx, chat, { author: 'operator', content, senderKey });
      }),
  };
}
