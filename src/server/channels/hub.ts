// Runs the messengers that are configured, and routes each chat to its own.
import pLimit from 'p-limit';
import { Failure } from '../platform/http/failure';
import type { Subscriber } from '../shop/events';
import { SITE_CHANNEL, type ChatRow } from '../shop/schema/tables';
import { startConnection, type Connection, type ConnectionOptions } from './connection';
import { listMessengers } from './health';
import type { Download } from './inbound/downloads';
import type { Receiver } from './inbound/webhook-routes';
import { MessengerFault, type Messenger, type MessengerSettings } from './messenger';
import type { Outbound } from './outbound/outbound';
import { abandonQueuesExcept } from './outbound/progress';
import { requireCarried } from './outbound/queue';
import { personalObstacleOf } from './personal-accounts';
import { updateProfile } from './profiles';

/** The configured messengers. The code of the others, and their libraries, is never loaded. */
export async function loadMessengers(settings: MessengerSettings): Promise<Messenger[]> {
  const { telegram, max, vk, whatsapp } = settings;
  return [
    telegram && (await import('./telegram/telegram')).createTelegram(telegram),
    max && (await import('./max/max')).createMax(max),
    vk && (await import('./vk/vk')).createVk(vk),
    whatsapp && (await import('./whatsapp/whatsapp')).createWhatsApp(whatsapp),
  ].filter((messenger) => messenger !== undefined);
}

export interface Hub {
  /** Queues each reply for its messenger, and refuses one that nothing could carry. */
  subscriber: Subscriber;
  /**
   * Runs exactly these messengers from now on, and may be called at any time. One that is already
   * running is left alone, and what a dropped one had queued is settled. Waits for none to answer.
   */
  connect(messengers: Messenger[]): Promise<void>;
  /** What is queued stays so, for the next start. */
  stop(): Promise<void>;
  reaches(chat: ChatRow): boolean;
  outboundOf(chat: ChatRow): Outbound;
  findReceiver(name: string): Receiver | undefined;
  download: Download;
}

/** A visitor reads from our database, and a sample chat's customer does not exist. */
const needsMessenger = (chat: ChatRow): boolean => chat.channel !== SITE_CHANNEL && !chat.sample;

export function createHub(options: ConnectionOptions): Hub {
  const { journal, log } = options;
  const connections = new Map<string, Connection>();
  const inTurn = pLimit(1);

  async function connect(messengers: Messenger[]): Promise<void> {
    const names: string[] = messengers.map(({ name }) => name);
    const fresh = messengers.filter((one) => connections.get(one.name)?.messenger !== one);
    for (const [name, { messenger, stop }] of connections) {
      // One that is being replaced still takes replies, which its successor sends.
      if (!names.includes(name)) connections.delete(name);
      if (!messengers.includes(messenger)) await stop();
    }
    await journal
      .write(async (tx) => {
        await listMessengers(
          tx,
          names,
          fresh.map(({ name }) => name),
        );
        await abandonQueuesExcept(tx, names);
      })
      .catch((err: unknown) => log.error({ err }, 'The change of messengers was not recorded'));
    for (const one of fresh) connections.set(one.name, startConnection(one, options));
  }

  function outboundOf({ channel }: ChatRow): Outbound {
    const connection = connections.get(channel);
    if (!connection) throw new Failure('channel_unavailable');
    return connection.outbound;
  }

  return {
    subscriber: {
      'file.offered'(_tx, { chat, file }) {
        const connection = needsMessenger(chat) && connections.get(chat.channel);
        if (connection) requireCarried(connection.messenger, file);
      },
      async 'message.stored'(tx, { chat, message }) {
        if (!needsMessenger(chat) || message.external) return;
        if (message.author !== 'customer') await outboundOf(chat).add(tx, chat, message);
        else await updateProfile(tx, chat.channel, { last_message_at: tx.now });
      },
    },
    connect: (messengers) => inTurn(connect, messengers),
    stop: () =>
      inTurn(
        async () => void (await Promise.all([...connections.values()].map(({ stop }) => stop()))),
      ),
    reaches: (chat) =>
      !needsMessenger(chat) || (connections.has(chat.channel) && !personalObstacleOf(chat)),
    outboundOf,
    findReceiver: (name) => connections.get(name)?.receiver,
    async download(channel, ref, signal) {
      const connection = connections.get(channel);
      if (!connection) throw new MessengerFault('unreachable', 'Мессенджер не подключён.');
      return connection.messenger.download(ref, signal);
    },
  };
}
