// Joins each messenger to the parts that all of them share: intake, queue, supervision and health.
import type { FastifyBaseLogger } from 'fastify';
import type { Channel } from '../channels/channel';
import type { Db } from '../db/tables';
import type { Journal } from '../live/journal';
import type { Exchange } from '../messages/exchange';
import { announceShop } from '../shop/store';
import { createHealth } from './health/health';
import { resetHealth } from './health/store';
import { cursorsOf } from './inbound/cursors';
import { createIntake } from './inbound/intake';
import { supervise, type Supervisor } from './inbound/supervisor';
import type { Receiver } from './inbound/webhook-routes';
import type { Messenger } from './messenger';
import { createOutbound, type OutboundOptions } from './outbound/outbound';
import { abandonQueuesExcept } from './outbound/progress';

export interface Hub {
  channels: Channel[];
  /** The messengers that call a webhook, by name. Filled by `start`. */
  receivers: ReadonlyMap<string, Receiver>;
  /** Does not wait for any messenger to answer. */
  start(exchange: Exchange): Promise<void>;
  stop(): Promise<void>;
}

interface Options extends Pick<OutboundOptions, 'files' | 'now'> {
  db: Db;
  journal: Journal;
  messengers: Messenger[];
  log: FastifyBaseLogger;
  reconnectMs?: number;
}

const GAP_WARNING =
  "The messenger has lost part of its history. Check the community's own inbox for missed messages";

export function createHub({ messengers, log, reconnectMs, ...shared }: Options): Hub {
  const { db, journal } = shared;
  const receivers = new Map<string, Receiver>();

  function link(messenger: Messenger) {
    const { name, webhook } = messenger;
    let supervisor: Supervisor | undefined;
    const outbound = createOutbound({
      ...shared,
      messenger,
      // A send that works again proves nothing about receiving, so the supervisor decides that.
      onFault: (fault) => fault && supervisor?.suspect(fault),
      onError: (err) => log.error({ messenger: name, err }, 'Sending fault'),
    });

    return {
      channel: outbound.channel,
      start(exchange: Exchange): void {
        const intake = createIntake({
          messenger,
          journal,
          exchange,
          onStatus: outbound.onStatus,
          onBadUpdate: (err) => log.error({ messenger: name, err }, 'An update was not stored'),
        });
        const health = createHealth({ name, journal, log });
        if (webhook) receivers.set(name, { webhook, intake, health });
        supervisor = supervise({
          messenger,
          intake,
          health,
          onGap: () => log.warn({ messenger: name }, GAP_WARNING),
          firstRetryMs: reconnectMs,
          cursors: cursorsOf(db, journal, name),
        });
        outbound.start();
      },
      stop: () => Promise.all([supervisor?.stop(), outbound.stop()]),
    };
  }

  const links = messengers.map(link);
  const channels = links.map(({ channel }) => channel);
  return {
    channels,
    receivers,
    async start(exchange) {
      const names = channels.map(({ name }) => name);
      await journal.write(async (tx) => (await resetHealth(tx, names)) && announceShop(tx));
      await journal
        .write((tx) => abandonQueuesExcept(tx, names))
        .catch((err: unknown) => log.error({ err }, 'Replies of removed messengers stay queued'));
      for (const { start } of links) start(exchange);
    },
    async stop() {
      await Promise.all(links.map(({ stop }) => stop()));
    },
  };
}
