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
