import { SimulatedClock } from 'xstate';
import { settled } from './fake-requests';

export class FakeClock extends SimulatedClock {
  private dueTimes: number[] = [];

  override setTimeout(callback: () => void, delay: number) {
    this.dueTimes.push(this.now() + delay);
    return super.setTimeout(callback, delay);
  }

  /** Stops at each timer on the way, which one long `increment` would not. */
  async advance(ms: number) {
    const end = this.now() + ms;
    do {
      await settled();
      const next = Math.min(end, ...this.dueTimes);
      this.dueTimes = this.dueTimes.filter((time) => time > next);
      this.set(next);
    } while (this.now() < end);
    await settled();
  }
}
