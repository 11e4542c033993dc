import type { FastifyBaseLogger } from 'fastify';
import type { PushOutcome } from '../../contract/push';
import { pause } from '../platform/timers';
import type { ShopJournal, Subscriber } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import { listDevices, removeDevice, type Device } from './devices';
import {
  clearOwed,
  listOverdue,
  listOwed,
  markTried,
  pushSubscriber,
  reportOverdue,
  restDevice,
  wants,
  type Owed,
} from './queue';
import type { Attempt, Push, PushService } from './service';
import { TEST_PUSH, wordPush } from './wording';

/** What comes while a device rests after a push shares the next one. */
export const REST_MS = 15_000;
/** How long a push is tried for, from its first attempt. */
export const GIVE_UP_MS = 30 * 60_000;
const MAX_BACKOFF_MS = 5 * 60_000;
/** Rests, quiet hours and overdue waits are all read from the clock this often. */
const TICK_MS = 5_000;
/** The pause after a fault of our own, such as a full disk. */
const FAULT_PAUSE_MS = 60_000;

type Look = 'findOverdue' | 'launchDue';

interface Options {
  db: Db;
  journal: ShopJournal;
  now: () => number;
  service: PushService;
  log: FastifyBaseLogger;
}

/** Sends what is queued, after its commit. A device that is slow or down holds up no other. */
export class PushSender {
  readonly subscriber: Subscriber = pushSubscriber(() => this.inTurn('launchDue'));
  private readonly inFlight = new Map<number, Promise<void>>();
  private readonly stopping = new AbortController();
  private lastLook: Promise<void> = Promise.resolve();
  /** The looks that wait for their turn. Asking for one again adds nothing. */
  private readonly awaited = new Set<Look>();
  private ticker: NodeJS.Timeout | undefined;

  constructor(private readonly options: Options) {}

  start(): void {
    this.ticker = setInterval(() => this.tick(), TICK_MS);
  }

  /** Does what the clock has made due, and resolves when nothing is on its way. */
  async flush(): Promise<void> {
    await this.settle();
    this.tick();
    await this.settle();
  }

  async stop(): Promise<void> {
    clearInterval(this.ticker);
    this.stopping.abort();
    await this.settle();
  }

  /** At once, whatever her quiet hours, and only once. */
  async sendTest(device: Device): Promise<PushOutcome> {
    const { outcome, status } = await this.attempt(device, TEST_PUSH);
    return { outcome, status };
  }

  private async settle(): Promise<void> {
    await this.lastLook;
    await Promise.all(this.inFlight.values());
  }

  private tick(): void {
    this.inTurn('findOverdue');
    this.inTurn('launchDue');
  }

  private inTurn(look: Look): void {
    if (this.awaited.has(look)) return;
    this.awaited.add(look);
    this.lastLook = this.lastLook
      .then(async () => {
        this.awaited.delete(look);
        if (!this.stopping.signal.aborted) await this[look]();
      })
      .catch((error: unknown) => this.recover(error));
  }

  private recover(err: unknown): Promise<void> {
    this.options.log.error({ err }, 'Push fault');
    return pause(FAULT_PAUSE_MS, this.stopping.signal);
  }

  private async findOverdue(): Promise<void> {
    const { db, journal, now } = this.options;
    const owners = (await listDevices(db, now())).filter((device) => wants(device, 'overdue'));
    for (const owner of new Map(owners.map((device) => [device.operatorId, device])).values()) {
      const overdue = await listOverdue(db, owner, now());
      if (overdue.length > 0) await journal.write((tx) => reportOverdue(tx, owner));
    }
  }

  private async launchDue(): Promise<void> {
    const { db, now } = this.options;
    // Taken before the query: a send that ends during it has made its device's row stale.
    const busy = new Set(this.inFlight.keys());
    for (const device of await listDevices(db, now())) {
      // No rest is longer than that, so the clock has been set back.
      const isResting = device.restsUntil > now() && device.restsUntil <= now() + GIVE_UP_MS;
      if (busy.has(device.id) || device.isQuiet || isResting) continue;
      const owed = await listOwed(db, device);
      if (owed.length === 0) continue;
      const sending = this.deliver(device, owed)
        .catch((error: unknown) => this.recover(error))
        .finally(() => this.inFlight.delete(device.id));
      this.inFlight.set(device.id, sending);
    }
  }

  /** One push for each kind that is owed. */
  private async deliver(device: Device, owed: Owed[]): Promise<void> {
    const { db, journal, now } = this.options;
    const ageOf = ({ first_tried_at }: Owed): number => now() - (first_tried_at ?? now());

    for (const kind of new Set(owed.map(({ kind }) => kind))) {
      if (this.stopping.signal.aborted) return;
      const ofKind = owed.filter((one) => one.kind === kind);
      const fresh = ofKind.filter((one) => wants(device, kind) && ageOf(one) < GIVE_UP_MS);
      const ids = fresh.map(({ subject_id }) => subject_id);
      const push = await wordPush(db, { kind, ids, operatorId: device.operatorId, now: now() });
      if (push) {
        // Before the request, so that a disk that takes no writes cannot cause endless repeats.
        await journal.write(async (tx) => {
          await markTried(tx, fresh);
          await restDevice(tx, device, REST_MS);
        });
        const { outcome, retryAfterMs } = await this.attempt(device, push);
        if (outcome === 'gone') return;
        if (outcome === 'unavailable') {
          // As long again as it has been failing, which doubles the pause each time.
          const backoff = Math.min(ageOf(fresh[0]!), MAX_BACKOFF_MS);
          const rest = Math.min(Math.max(REST_MS, backoff, retryAfterMs), GIVE_UP_MS);
          return journal.write((tx) => restDevice(tx, device, rest));
        }
      }
      await journal.write((tx) => clearOwed(tx, ofKind));
    }
  }

  private async attempt(device: Device, push: Push): Promise<Attempt> {
    const { journal, service, log } = this.options;
    const attempt = await service.send(device, push, this.stopping.signal);
    const { outcome, status } = attempt;
    if (outcome !== 'accepted') log.warn({ device: device.id, outcome, status }, 'Push not taken');
    if (outcome === 'gone') await journal.write((tx) => removeDevice(tx, device.id));
    return attempt;
  }
}
