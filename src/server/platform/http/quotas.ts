import type { Socket } from 'node:net';
import type { FastifyReply } from 'fastify';
import { Failure } from './failure';

/** Who is counted, and the most that they may have. */
export type Share = [key: string, max: number];

const BUSY = 'Сейчас слишком много запросов. Попробуйте через минуту.';
const BUSY_SECONDS = 5;

export function tooMany(reply: FastifyReply, seconds: number, message: string): Failure {
  reply.header('retry-after', Math.ceil(seconds));
  return new Failure('rate_limited', message);
}

const awaitingClose = new WeakMap<Socket, Set<() => void>>();

/** A reply that is queued behind another on its connection never hears that the connection closed. */
function whenOver({ raw, request }: FastifyReply, release: () => void): void {
  const { socket } = request.raw;
  if (socket.destroyed) return release();
  const waiting = awaitingClose.get(socket) ?? new Set();
  if (!awaitingClose.has(socket)) socket.once('close', () => waiting.forEach((end) => end()));
  const end = (): void => void (waiting.delete(end) && release());
  awaitingClose.set(socket, waiting.add(end));
  raw.once('close', end);
}

/** Counts what is held at once, such as open sockets. */
export class Slots {
  private readonly held = new Map<string, number>();

  /** Holds the amount until the reply has been read or its connection is gone. Refuses with a 429. */
  holdFor(reply: FastifyReply, shares: Share[], amount = 1): void {
    const isFull = shares.some(([key, max]) => (this.held.get(key) ?? 0) + amount > max);
    if (isFull) throw tooMany(reply, BUSY_SECONDS, BUSY);
    this.add(shares, amount);
    whenOver(reply, () => this.add(shares, -amount));
  }

  private add(shares: Share[], amount: number): void {
    for (const [key] of shares) {
      const total = (this.held.get(key) ?? 0) + amount;
      if (total > 0) this.held.set(key, total);
      else this.held.delete(key);
    }
  }
}

const MAX_SPENDERS = 100_000;

/** Sums what each key spends in a period, which begins with its first spending. */
export class Spending {
  /** In the order in which they end. */
  private readonly periods = new Map<string, { spent: number; endsAt: number }>();

  constructor(
    private readonly periodMs: number,
    private readonly now: () => number,
  ) {}

  of(key: string): { spent: number; secondsLeft: number } {
    const { spent = 0, endsAt = 0 } = this.periods.get(key) ?? {};
    const secondsLeft = (endsAt - this.now()) / 1_000;
    return secondsLeft > 0 ? { spent, secondsLeft } : { spent: 0, secondsLeft: 0 };
  }

  add(key: string, amount: number): void {
    for (const [old, { endsAt }] of this.periods) {
      if (endsAt > this.now() && this.periods.size <= MAX_SPENDERS) break;
      this.periods.delete(old);
    }
    const period = this.periods.get(key) ?? { spent: 0, endsAt: this.now() + this.periodMs };
    this.periods.set(key, { ...period, spent: period.spent + amount });
  }
}
