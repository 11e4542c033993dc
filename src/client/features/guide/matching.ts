import { fold } from '../../../contract/fold';
import { toRussianLayout } from '../../../contract/keyboard-layout';
import { categoryName } from '../../../contract/guide-categories';
import type { Example, KnowledgeRecord } from '../../model/guide';

interface Search {
  query: string;
  /** Whether other forms of a word, and the wrong keyboard layout, match too. */
  isForgiving: boolean;
}

const ENDING =
  /(?<=...)(?:[аяыи]ми|[ое]го|[ое]му|[аяыи][мх]|[ое][вйме]|[иы][ей]|ая|[иу]ю|и[яи]|[аеиоуыьюяй])$/;
/** The vowel comes and goes: «подарок» and «подарка», «открыток» and «открытка». */
const FLEETING_VOWEL = /(?<=.[^аеиоуыэюя])[ео]?([кцлнр])$/;
/** A shorter text in the other layout is too often a word by chance. */
const MIN_RETYPED_LENGTH = 3;

/** What the beginning of the word's other forms looks like. Null unless it is a Russian word. */
function formsOf(word: string): RegExp | null {
  const letters = /^[а-я]{3,40}(?=\p{P}*$)/u.exec(word)?.[0];
  if (!letters) return null;
  const stem = /^.[аеоу][йяюеи]$/.test(letters)
    ? `${letters.slice(0, 2)}[йяюеи]`
    : letters.replace(ENDING, '').replace(FLEETING_VOWEL, '[ео]?$1');
  return new RegExp(`(?<![а-я])${stem}`);
}

/** Keeps the entries whose text holds every word of the query, in any case and order. */
function searched<Item>(
  items: readonly Item[],
  { query, isForgiving }: Search,
  textsOf: (item: Item) => string[],
): readonly Item[] {
  const typed = query.trim();
  if (typed === '') return items;
  const isRetyped = isForgiving && typed.length >= MIN_RETYPED_LENGTH && /[a-z]/i.test(typed);
  const readings = (isRetyped ? [typed, toRussianLayout(typed)] : [typed]).map((reading) =>
    fold(reading)
      .split(/\s+/)
      .map((word) => ({ word, forms: isForgiving ? formsOf(word) : null })),
  );
  return items.filter((item) => {
    const text = fold(textsOf(item).join('\n'));
    return readings.some((words) =>
      words.every(({ word, forms }) => text.includes(word) || forms?.test(text)),
    );
  });
}

/** With tags chosen, a record needs at least one of them. */
export const recordsMatching = (
  records: readonly KnowledgeRecord[],
  search: Search,
  tags: readonly string[] = [],
): readonly KnowledgeRecord[] =>
  searched(records, search, (record) => [record.title, record.content, ...record.tags]).filter(
    (record) => tags.length === 0 || record.tags.some((tag) => tags.includes(tag)),
  );

export const examplesMatching = (
  examples: readonly Example[],
  search: Search,
): readonly Example[] =>
  searched(examples, search, (example) => [
    example.query,
    example.response,
    categoryName(example.category),
  ]);
