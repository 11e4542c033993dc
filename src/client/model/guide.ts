import type { Listed } from './paged-list';

export const KNOWLEDGE_TAGS = [
  'Доставка',
  'Самовывоз',
  'Адреса',
  'Время работы',
  'Ассортимент',
  'Уход',
];

/** A record's first and last day as `YYYY-MM-DD`, both empty on an ordinary one. */
export interface Dates {
  from: string;
  to: string;
}

/** A year typed as «27» is the year 0027, and a date with gaps has none. */
const isWhole = (day: string): boolean => day === '' || /^2\d{3}-/.test(day);

export function datesFault(dates: Dates | null): 'partial' | 'unordered' | null {
  if (!dates) return null;
  const { from, to } = dates;
  if (!isWhole(from) || !isWhole(to)) return 'partial';
  return (from === '') === (to === '') && from <= to ? null : 'unordered';
}

export interface RecordFields {
  title: string;
  content: string;
  tags: readonly string[];
  /** Null where records cannot be dated. */
  dates: Dates | null;
  /** The ids that a dated record stands in for. Until they are chosen, the suggested ones count. */
  replaces?: readonly string[];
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
