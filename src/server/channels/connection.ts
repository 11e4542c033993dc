// Joins one messenger to the parts that all of them share: link, intake, queue and health.
import type { FastifyBaseLogger } from 'fastify';
import { pause } from '../platform/timers';
import { createHealth } from './health';
import { createIntake } from './inbound/intake';
import { cursorsOf, supervise, type Supervisor } from './inbound/supervisor';
import type { Receiver } from './inbound/webhook-routes';
import { Link } from './link';
import type { Messenger, Update } from './messenger';
import { createOutbound, type Outbound, type OutboundOptions } from './outbound/outbound';
import { detachOtherBots } from './personal-accounts';

export interface ConnectionOptions extends Pick<
  OutboundOptions,
  'db' | 'journal' | 'files' | 'now'
> {
  newChatAi: boolean;
  log: FastifyBaseLogger;
  reconnectMs?: number;
}

export interface Connection {
  messenger: Messenger;
  outbound: Outbound;
  receiver?: Receiver;
  stop(): Promise<unknown>;
}

/** How long after the start a webhook waits to learn which account it is for. */
const ACCOUNT_WAIT_MS = 3_000;

export function startConnection(messenger: Messenger, options: ConnectionOptions): Connection {
  const { db, journal, newChatAi, log, reconnectMs: firstRetryMs = 1_000 } = options;
  const { name, webhook } = messenger;
  const health = createHealth({ messenger, journal, log });
  const firstCheck = new AbortController();
  const afterFirstCheck = pause(ACCOUNT_WAIT_MS, firstCheck.signal);
  let supervisor: Supervisor | undefined;
  let reporting = Promise.resolve();

  const link: Link = new Link({
    async check(signal) {
      void health.catchUp();
      const answer = await messenger.check(signal);
      if (answer.profile && !signal.aborted) void health.identified(answer.profile);
      return answer;
    },
    firstRetryMs,
    onChange(fault) {
      firstCheck.abort();
      reporting = health.linkChanged(fault);
      if (!fault) supervisor?.restart();
    },
    onAnswer(account) {
      firstCheck.abort();
      if (!supervisor && messenger.personalLimits) forgetOtherBots(account);
      supervisor ??= startReceiving(account);
      outbound.resume();
    },
  });
  const outbound = createOutbound({
    ...options,
    messenger,
    link,
    onError: (err) => log.error({ messenger: name, err }, 'Sending fault'),
  });
  const intake = createIntake({
    messenger,
    journal,
    newChatAi,
    onStatus: outbound.onStatus,
    onBadUpdate: (err) => log.error({ messenger: name, err }, 'An update was not stored'),
  });

  const forgetOtherBots = (account: string): void =>
    void journal
      .write((tx) => detachOtherBots(tx, name, account))
      .catch((err: unknown) => log.error({ messenger: name, err }, 'The new bot was not recorded'));

  const startReceiving = (account: string): Supervisor =>
    supervise({
      messenger,
      account,
      intake,
      health: {
        received: health.received,
        failedToReceive(error) {
          link.verify();
          return health.failedToReceive(error);
        },
      },
      now: options.now,
      firstRetryMs,
      cursors: cursorsOf(db, journal, name),
    });

  async function takeWebhook(updates: Update[]): Promise<void> {
    await afterFirstCheck;
    await intake(updates, link.account);
  }

  link.verify();
  outbound.start();
  return {
    messenger,
    outbound,
    receiver: webhook && { webhook, intake: takeWebhook, health },
    stop() {
      link.stop();
      firstCheck.abort();
      return Promise.all([supervisor?.stop(), outbound.stop(), reporting]);
    },
  };
}
