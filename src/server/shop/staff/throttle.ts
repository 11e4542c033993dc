import { networkOf } from '../../platform/http/addresses';

const WINDOW_MS = 15 * 60_000;
const PER_ADDRESS = 10;
/** Past this many failures, from anywhere, a name counts as being guessed at. */
const PER_NAME = 20;
/** Never zero, so that a stranger's guesses cannot keep the name's owner out. */
const PER_ADDRESS_AT_GUESSED_NAME = 2;

interface Attempt {
  network: string;
  name: string;
  at: number;
}

/**
 * Remembers recent failed sign-ins. An attempt counts as failed from its start, so that many at
 * once gain nothing. Each one kept has cost a hash, which bounds the list.
 */
export class Throttle {
  private failures: Attempt[] = [];

  constructor(private readonly now: () => number) {}

  begin(address: string, name: string): { waitMs: number } | { forgive(): void } {
    const attempt = { network: networkOf(address), name, at: this.now() };
    this.failures = this.failures.filter(({ at }) => at > attempt.at - WINDOW_MS);

    const fromHere = this.failures.filter(({ network }) => network === attempt.network);
    const atName = this.failures.filter((failure) => failure.name === name);
    const fromHereAtName = fromHere.filter((failure) => failure.name === name);
    /** How long until fewer than `limit` of these are left. */
    const wait = (failures: Attempt[], limit: number): number =>
      (failures.at(-limit)?.at ?? -Infinity) + WINDOW_MS - attempt.at;
    const waitMs = Math.max(
      wait(fromHere, PER_ADDRESS),
      Math.min(wait(atName, PER_NAME), wait(fromHereAtName, PER_ADDRESS_AT_GUESSED_NAME)),
    );
    if (waitMs > 0) return { waitMs };

    this.failures.push(attempt);
    return { forgive: () => (this.failures = this.failures.filter((one) => one !== attempt)) };
  }
}
