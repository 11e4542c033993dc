// Knows whether a messenger answers, by harmless checks. A reply that meets a dead connection may
// have arrived and so cannot be repeated; none leaves until a check has just passed.
import { withDeadline } from '../platform/timers';
import { MessengerFault, type Messenger } from './messenger';

/** The pause between checks while all is well. */
export const HEARTBEAT_MS = 10_000;
/** How long checks may go unanswered before the messenger counts as down. */
export const SILENCE_MS = 8_000;
/** The longest pause between checks while it is. One that hangs does not hold up the next. */
export const RECHECK_MS = 5_000;
/** How long an answer vouches for the connection. */
const FRESH_MS = 2_000;
const CHECK_TIMEOUT_MS = 30_000;
const LONGEST_HOLD_MS = 30_000;

const SILENT = new MessengerFault('uncertain', 'Мессенджер не ответил.');

interface Options {
  check: Messenger['check'];
  /** Told why the messenger is down, and with null that it is back. */
  onChange(fault: MessengerFault | null): void;
  /** Told whenever replies may leave. */
  onAnswer(account: string): void;
  /** The pause after a first failure, which doubles with each further one. */
  firstRetryMs: number;
}

export class Link {
  /** Names the bot, community or number, from the first check that passed. */
  account: string | undefined;
  private fault: MessengerFault | null = null;
  private answeredAt = -Infinity;
  private failures = 0;
  /** How many sends in a row have ended unknown. */
  private lostSends = 0;
  /** The checks made since the last answer; null while none is awaited. */
  private checks: AbortController | null = null;
  private nextCheck: NodeJS.Timeout | undefined;
  private silence: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(private readonly options: Options) {}

  get isDown(): boolean {
    return this.fault !== null;
  }

  /** Holds replies until the messenger has answered again, and asks it. */
  verify(): void {
    this.answeredAt = -Infinity;
    if (!this.checks) this.check();
  }

  /** Whether a send may begin beside those in flight. If it is in doubt, `onAnswer` will follow. */
  admits(inFlight: number): boolean {
    if (performance.now() - this.answeredAt > FRESH_MS) {
      this.verify();
      return false;
    }
    // Checks can pass while sends fail, so after a loss only one reply at a time is risked.
    return this.lostSends === 0 || inFlight === 0;
  }

  /** Takes what a send has shown. `isLost` says that its reply has ended unknown. */
  noteSend(fault: MessengerFault | null, isLost: boolean): void {
    if (fault === null || fault.kind === 'refused' || fault.kind === 'throttled') {
      this.lostSends = 0;
      return this.answered();
    }
    if (isLost) this.lostSends += 1;
    if (isLost && this.lostSends > 1) {
      const holdMs = this.options.firstRetryMs * 2 ** this.lostSends;
      this.hold(fault, Math.min(holdMs, LONGEST_HOLD_MS));
    } else if (fault.kind === 'unauthorized') this.hold(fault, this.options.firstRetryMs);
    else this.verify();
  }

  stop(): void {
    this.isStopped = true;
    this.dropChecks();
  }

  private check(): void {
    if (this.isStopped) return;
    const { signal } = (this.checks ??= new AbortController());
    if (!this.isDown) this.silence ??= setTimeout(() => this.report(SILENT), SILENCE_MS);
    this.checkIn(RECHECK_MS);
    withDeadline(CHECK_TIMEOUT_MS, signal, this.options.check).then(
      ({ account }) => {
        if (signal.aborted) return;
        this.account = account;
        this.answered();
      },
      (error: unknown) => {
        if (!signal.aborted) this.failed(error instanceof MessengerFault ? error : SILENT);
      },
    );
  }

  private answered(quietMs = 0): void {
    if (this.isStopped || this.account === undefined) return;
    this.dropChecks();
    this.failures = 0;
    this.answeredAt = performance.now();
    this.checkIn(Math.max(HEARTBEAT_MS, quietMs));
    this.report(null);
    this.options.onAnswer(this.account);
  }

  private failed(fault: MessengerFault): void {
    const askedMs = fault.retryAfterMs ?? 0;
    // Being told to wait is an answer. Sends have limits of their own.
    if (fault.kind === 'throttled' && this.account !== undefined) return this.answered(askedMs);
    this.answeredAt = -Infinity;
    this.failures += 1;
    if (this.failures > 1 || fault.kind === 'unauthorized') this.report(fault);
    const backoffMs = this.options.firstRetryMs * 2 ** (this.failures - 1);
    this.checkIn(Math.max(askedMs, Math.min(backoffMs, RECHECK_MS)));
  }

  /** Counts the messenger as down for this long, whatever a check would say. */
  private hold(fault: MessengerFault, ms: number): void {
    this.dropChecks();
    this.checks = new AbortController();
    this.answeredAt = -Infinity;
    this.report(fault);
    this.checkIn(ms);
  }

  private report(fault: MessengerFault | null): void {
    clearTimeout(this.silence);
    if (this.isStopped || fault?.message === this.fault?.message) return;
    this.fault = fault;
    this.options.onChange(fault);
  }

  private checkIn(ms: number): void {
    clearTimeout(this.nextCheck);
    if (!this.isStopped) this.nextCheck = setTimeout(() => this.check(), ms);
  }

  private dropChecks(): void {
    this.checks?.abort();
    this.checks = null;
    clearTimeout(this.nextCheck);
    clearTimeout(this.silence);
    this.silence = undefined;
  }
}
