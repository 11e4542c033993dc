// A large Guide has millions of keys. As strings in maps they would take ten times its own room,
// so each key is given a number, and an entry's keys are one sorted array of numbers.

/** How much a word says about an entry, by where it stands. */
export const PROMINENCE = { subject: 1, body: 0.7, tag: 0.6, implied: 0.55 } as const;

const LEVELS: readonly number[] = Object.values(PROMINENCE);

const numbers = new Map<string, number>();

/** Undefined for a key that no entry has ever had. */
export const numberOfKey = (key: string): number | undefined => numbers.get(key);

/** Every key's number is below this. */
export const keyCount = (): number => numbers.size;

/** The keys of an entry's terms, each with its best prominence. */
export class KeySet {
  /** A key's number times four, plus its level. */
  private readonly codes: Uint32Array;

  constructor(prominences: ReadonlyMap<string, number>) {
    this.codes = new Uint32Array(prominences.size);
    let at = 0;
    for (const [key, prominence] of prominences) {
      const number = numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
      this.codes[at++] = number * 4 + LEVELS.indexOf(prominence);
    }
    this.codes.sort();
  }

  get size(): number {
    return this.codes.length;
  }

  /** 0 for a key that is not here. */
  prominenceOf(key: string): number {
    return this.prominenceAt(numbers.get(key) ?? -1);
  }

  countSharedWith(other: KeySet): number {
    return this.codes.filter((code) => other.prominenceAt(code >> 2) > 0).length;
  }

  forEachNumber(visit: (number: number) => void): void {
    for (const code of this.codes) visit(code >> 2);
  }

  private prominenceAt(number: number): number {
    for (let low = 0, high = this.codes.length; number >= 0 && low < high;) {
      const middle = (low + high) >> 1;
      const code = this.codes[middle]!;
      if (code >> 2 === number) return LEVELS[code & 3]!;
      if (code >> 2 < number) low = middle + 1;
      else high = middle;
    }
    return 0;
  }
}
