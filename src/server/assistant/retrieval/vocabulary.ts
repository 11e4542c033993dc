// Every word that the Guide has had, with its character n-grams. A word is cut up once, however many
// texts have it, and words are only ever added, so an edit costs no more than its new words.
import type { Spelling } from './spelling';
import { termOf } from './terms';

const SHORTEST_GRAM = 2;
const LONGEST_GRAM = 5;
/** An n-gram is known by its hash, which is below this. */
export const GRAM_COUNT = 2 ** 19;

/** The distinct n-grams of a word with a space at each end. */
export function gramsOf(word: string): number[] {
  const padded = ` ${word} `;
  const grams = new Set<number>();
  for (let start = 0; start < padded.length; start++) {
    let hash = 0x811c9dc5;
    for (let end = start; end < Math.min(start + LONGEST_GRAM, padded.length); end++) {
      hash = Math.imul(hash ^ padded.charCodeAt(end), 0x9e3779b1);
      hash ^= hash >>> 15;
      if (end + 1 - start >= SHORTEST_GRAM) grams.add(hash & (GRAM_COUNT - 1));
    }
  }
  return [...grams];
}

/** An n-gram that more words have tells none of them apart, and would cost the most to look up. */
const COMMON_GRAM = 1_000;

/** A cell is one n-gram of one word. */
const CELL = { gram: 0, word: 1, previous: 2, size: 3 } as const;

class Vocabulary {
  private readonly numbers = new Map<string, number>();
  /** By a word's number. A stop word or a numeral has none. */
  readonly spellings: (Spelling | undefined)[] = [];
  /** Where each word's cells begin, and where the last word's end. Place 0 stands for no cell. */
  private readonly starts: number[] = [CELL.size];
  private cells = new Uint32Array(1024);
  /** The cells of an n-gram are a chain, which begins at its latest. */
  private readonly latest = new Uint32Array(GRAM_COUNT);
  private readonly wordCounts = new Uint32Array(GRAM_COUNT);

  get size(): number {
    return this.spellings.length;
  }

  has(word: string): boolean {
    return this.numbers.has(word);
  }

  /** The word's number, which is below `size`. */
  learn(word: string): number {
    return this.numbers.get(word) ?? this.add(word);
  }

  forEachGram(word: number, visit: (gram: number) => void): void {
    for (let at = this.starts[word]!; at < this.starts[word + 1]!; at += CELL.size) {
      visit(this.cells[at + CELL.gram]!);
    }
  }

  /** Visits none for a common n-gram. */
  forEachWord(gram: number, visit: (word: number) => void): void {
    if (this.wordCounts[gram]! > COMMON_GRAM) return;
    for (let at = this.latest[gram]!; at > 0; at = this.cells[at + CELL.previous]!) {
      visit(this.cells[at + CELL.word]!);
    }
  }

  private add(word: string): number {
    const spelling = termOf(word)?.spelling;
    const number = this.spellings.push(spelling) - 1;
    this.numbers.set(spelling?.word ?? word, number);
    let at = this.starts[number]!;
    for (const gram of gramsOf(word)) {
      if (at + CELL.size > this.cells.length) {
        const full = this.cells;
        this.cells = new Uint32Array(full.length * 2);
        this.cells.set(full);
      }
      this.cells[at + CELL.gram] = gram;
      this.cells[at + CELL.word] = number;
      this.cells[at + CELL.previous] = this.latest[gram]!;
      this.latest[gram] = at;
      this.wordCounts[gram]!++;
      at += CELL.size;
    }
    this.starts.push(at);
    return number;
  }
}

export const vocabulary = new Vocabulary();
