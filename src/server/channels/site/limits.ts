import type { RateLimitOptions } from '@fastify/rate-limit';
import type { FastifyReply } from 'fastify';
import { MAX_FILES_A_MESSAGE } from '../../../contract/limits';
import { networkOf } from '../../platform/http/addresses';
import { Failure } from '../../platform/http/failure';
import { Slots, Spending, tooMany } from '../../platform/http/quotas';
import type { Folder } from '../../shop/files/folder';
import { DAY_MS, MB, REFUSALS } from '../../shop/files/limits';
import { visitorOf } from './visitors';

// These three count after validation, so a refused request uses none of the allowance.

export const newVisitorsLimit: RateLimitOptions = {
  hook: 'preHandler',
  max: 60,
  timeWindow: '1 hour',
  errorResponseBuilder: (_request, { max }) =>
    new Failure(
      'rate_limited',
      `С одного адреса можно начать не больше ${max} разговоров в час. Попробуйте позже.`,
    ),
};

export const messagesLimit: RateLimitOptions = {
  hook: 'preHandler',
  max: 30,
  timeWindow: '1 minute',
  errorResponseBuilder: (_request, { max }) =>
    new Failure(
      'rate_limited',
      `Можно отправить не больше ${max} сообщений в минуту. Подождите немного.`,
    ),
};

export const phonesLimit: RateLimitOptions = {
  hook: 'preHandler',
  max: 5,
  timeWindow: '1 minute',
  keyGenerator: (request) => visitorOf(request).customerId,
  errorResponseBuilder: () => new Failure('rate_limited'),
};

/** Counts before the file is read, so a refused file counts too: judging it is the cost. */
export const uploadsLimit: RateLimitOptions = {
  hook: 'preHandler',
  max: 2 * MAX_FILES_A_MESSAGE,
  timeWindow: '1 minute',
  errorResponseBuilder: (_request, { max }) =>
    new Failure(
      'rate_limited',
      `Можно загрузить не больше ${max} файлов в минуту. Подождите немного.`,
    ),
};

const STORED_MB_A_DAY = 200;
/** Neighbours on a mobile network share an address, and can write when its photos are spent. */
const KEPT_FOR_TEXT_BYTES = 10 * MB;
/** Enough to talk with the shop while the disk is nearly full, and too little to fill it. */
const TEXT_BYTES_ON_LOW_DISK = MB;
const SPENT = `С одного адреса можно отправить не больше ${STORED_MB_A_DAY} МБ в сутки.`;
const NO_ROOM_FOR_TEXT = 'У магазина заканчивается место для сообщений. Попробуйте позже.';

/** With its row, and its words in the search index. */
const weightOf = (content: string): number => 2 * Buffer.byteLength(content) + 512;

/** What each address has put on the disk today. Each `check` and `spend` throws its refusal. */
export class DiskBudget {
  private readonly all: Spending;
  private readonly text: Spending;

  constructor(
    private readonly folder: Folder,
    now: () => number,
  ) {
    this.all = new Spending(DAY_MS, now);
    this.text = new Spending(DAY_MS, now);
  }

  checkFile(reply: FastifyReply, bytes = 0): void {
    if (!this.folder.hasRoomForStrangers()) throw new Failure('storage_full', REFUSALS.noRoom);
    this.check(reply, bytes + KEPT_FOR_TEXT_BYTES, 'Сегодня можно написать только текстом.');
  }

  spendOnFile(reply: FastifyReply, bytes: number): void {
    this.checkFile(reply, bytes);
    this.all.add(networkOf(reply.request.ip), bytes);
  }

  spendOnText(reply: FastifyReply, content: string): void {
    const [address, bytes] = [networkOf(reply.request.ip), weightOf(content)];
    const isTalkative = this.text.of(address).spent + bytes > TEXT_BYTES_ON_LOW_DISK;
    if (isTalkative && !this.folder.hasRoomForStrangers()) {
      throw new Failure('storage_full', NO_ROOM_FOR_TEXT);
    }
    this.check(reply, bytes, 'Попробуйте завтра.');
    for (const spending of [this.all, this.text]) spending.add(address, bytes);
  }

  private check(reply: FastifyReply, bytes: number, advice: string): void {
    const { spent, secondsLeft } = this.all.of(networkOf(reply.request.ip));
    if (spent + bytes <= STORED_MB_A_DAY * MB) return;
    throw tooMany(reply, secondsLeft, `${SPENT} ${advice}`);
  }
}

export const MAX_SOCKETS_A_VISITOR = 10;
export const TOO_MANY_SOCKETS = 'Чат открыт в слишком многих вкладках.';

const MAX_READS_AT_ONCE = 10;
const READ_BYTES_A_MINUTE = { visitor: 20 * MB, address: 100 * MB };
const READ_TOO_OFTEN = 'Переписка запрашивается слишком часто. Подождите минуту.';

/** Counts bytes rather than requests, so that polling a short conversation is never refused. */
export class ReadBudget {
  private readonly underWay = new Slots();
  private readonly read: Spending;

  constructor(
    private readonly limitsRate: boolean,
    now: () => number,
  ) {
    this.read = new Spending(60_000, now);
  }

  /** Throws the refusal, or returns the way to count what the reply sends. */
  begin(reply: FastifyReply): (bytes: number) => void {
    const { request } = reply;
    const keys = { visitor: `#${visitorOf(request).customerId}`, address: networkOf(request.ip) };
    const payers = this.limitsRate ? (['visitor', 'address'] as const) : [];
    for (const payer of payers) {
      const { spent, secondsLeft } = this.read.of(keys[payer]);
      if (spent >= READ_BYTES_A_MINUTE[payer]) throw tooMany(reply, secondsLeft, READ_TOO_OFTEN);
    }
    this.underWay.holdFor(reply, [[keys.visitor, MAX_READS_AT_ONCE]]);
    return (bytes) => payers.forEach((payer) => this.read.add(keys[payer], bytes));
  }
}
