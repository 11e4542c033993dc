import { fold } from '../../contract/fold';
import type { Listed } from './paged-list';

export const KNOWLEDGE_TAGS = [
  'Доставка',
  'Самовывоз',
  'Адреса',
  'Время работы',
  'Ассортимент',
  'Уход',
];

export const CATEGORIES = [
  { id: 'faq', name: 'Частые вопросы' },
  { id: 'delivery', name: 'Доставка' },
  { id: 'payment', name: 'Оплата' },
  { id: 'products', name: 'Товары' },
];

export const categoryName = (id: string): string =>
  CATEGORIES.find((category) => category.id === id)?.name ?? id;

/** A record's first and last day as `YYYY-MM-DD`, both empty on an ordinary one. */
export interface Dates {
  from: string;
  to: string;
}

export const areDatesValid = (dates: Dates | null): boolean =>
  dates === null || ((dates.from === '') === (dates.to === '') && dates.from <= dates.to);

export interface RecordFields {
  title: string;
  content: string;
  tags: readonly string[];
  /** Null where records cannot be dated. */
  dates: Dates | null;
}

export interface ExampleFields {
  category: string;
  query: string;
  response: string;
}

/** A stored part of the Guide. Records and examples share one space of ids. */
export type Entry<Fields> = Listed & Fields & { isSample: boolean };
export type KnowledgeRecord = Entry<RecordFields>;
export type Example = Entry<ExampleFields>;

export const isFilled = (...texts: string[]): boolean => texts.every((text) => text.trim() !== '');

export const toggled = (tags: readonly string[], tag: string): readonly string[] =>
  tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag];

/** Keeps the entries whose text holds every word of the query, in any case and order. */
function searched<Item>(
  items: readonly Item[],
  query: string,
  textsOf: (item: Item) => string[],
): readonly Item[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  return items.filter((item) => {
    const text = fold(textsOf(item).join('\n'));
    return words.every((word) => text.includes(word));
  });
}

/** With tags chosen, a record needs at least one of them. */
export const recordsMatching = (
  records: readonly KnowledgeRecord[],
  query: string,
  tags: readonly string[] = [],
): readonly KnowledgeRecord[] =>
  searched(records, query, (record) => [record.title, record.content, ...record.tags]).filter(
    (record) => tags.length === 0 || record.tags.some((tag) => tags.includes(tag)),
  );

export const examplesMatching = (examples: readonly Example[], query: string): readonly Example[] =>
  searched(examples, query, (example) => [
    example.query,
    example.response,
    categoryName(example.category),
  ]);
