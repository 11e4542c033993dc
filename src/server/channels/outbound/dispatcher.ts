import type { Messenger } from '../messenger';
import type { Turn } from './store';

/** A chat takes one of these at most, and a send that hangs gives it up at its time-out. */
export const MAX_IN_FLIGHT = 32;
/** The pause after a fault of our own, such as a full disk. */
export const FAULT_PAUSE_MS = 5_000;
/** Timers stand still while a laptop sleeps, so a long wait is checked against the clock. */
const MAX_SLEEP_MS = 60_000;

interface Options {
  limits: Messenger['limits'];
  now: () => number;
  listTurns(): Promise<Turn[]>;
  /** Whether a send may begin. After a no, whoever gave it wakes the dispatcher. */
  admits(inFlight: number): boolean;
  /** Makes one attempt at the chat's next part. */
  sendNext(chatId: string): Promise<void>;
  onError(error: unknown): void;
}

/** Decides when each chat may send: one part at a time, and within the messenger's rates. */
export class Dispatcher {
  private readonly inFlight = new Map<string, Promise<void>>();
  /** The chats that are waiting out the interval after a send. */
  private readonly resting = new Map<string, NodeJS.Timeout>();
  /** Set while the gap between any two sends lasts. */
  private gap: NodeJS.Timeout | undefined;
  private alarm: NodeJS.Timeout | undefined;
  private lastLook: Promise<void> = Promise.resolve();
  private isRunning = false;

  constructor(private readonly options: Options) {}

  start(): void {
    this.isRunning = true;
    this.wake();
  }

  wake(): void {
    this.lastLook = this.lastLook
      .then(() => this.look())
      .catch((error: unknown) => {
        this.options.onError(error);
        this.wakeIn(FAULT_PAUSE_MS);
      });
  }

  /** Begins nothing more, and resolves when the sends in flight have ended. */
  async stop(): Promise<void> {
    this.isRunning = false;
    await this.lastLook;
    await Promise.all(this.inFlight.values());
    for (const timer of [this.gap, this.alarm, ...this.resting.values()]) clearTimeout(timer);
    this.gap = undefined;
    this.resting.clear();
  }

  private async look(): Promise<void> {
    if (!this.isRunning || this.gap || this.inFlight.size >= MAX_IN_FLIGHT) return;
    // Taken before the query: a send that ends during it may have made its chat's turn stale.
    const busy = new Set([...this.inFlight.keys(), ...this.resting.keys()]);
    const turns = (await this.options.listTurns()).filter(({ chatId }) => !busy.has(chatId));
    if (!this.isRunning || turns.length === 0) return;

    const now = this.options.now();
    const turn = turns.find(({ dueAt }) => dueAt <= now);
    if (!turn)
      this.wakeIn(turns.reduce((ms, { dueAt }) => Math.min(ms, dueAt - now), MAX_SLEEP_MS));
    else if (this.options.admits(this.inFlight.size)) this.launch(turn.chatId);
  }

  private launch(chatId: string): void {
    const { limits, sendNext, onError } = this.options;
    this.gap = setTimeout(
      () => {
        this.gap = undefined;
        this.wake();
      },
      Math.ceil(1_000 / limits.sendsPerSecond),
    );
    const sending = sendNext(chatId).then(
      () => this.rest(chatId, limits.chatIntervalMs),
      (error: unknown) => {
        onError(error);
        this.rest(chatId, Math.max(limits.chatIntervalMs, FAULT_PAUSE_MS));
      },
    );
    this.inFlight.set(chatId, sending);
  }

  private rest(chatId: string, ms: number): void {
    const timer = setTimeout(() => {
      this.resting.delete(chatId);
      this.wake();
    }, ms);
    this.resting.set(chatId, timer);
    this.inFlight.delete(chatId);
    this.wake();
  }

  private wakeIn(ms: number): void {
    clearTimeout(this.alarm);
    this.alarm = setTimeout(() => this.wake(), ms);
  }
}
