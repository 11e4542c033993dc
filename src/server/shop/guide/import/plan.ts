// Sets what a file holds against the Guide, and works out what to write.
import { fold } from '../../../../contract/fold';
import { CATEGORIES } from '../../../../contract/guide-categories';
import type { ImportedEntry, WireGuideRow } from '../../../../contract/guide-import';
import {
  MAX_GUIDE_ENTRIES,
  MAX_GUIDE_IMPORT_LENGTH,
  MAX_GUIDE_TEXT_LENGTH,
  MAX_LABEL_LENGTH,
  MAX_TAGS,
} from '../../../../contract/limits';
import type { WireImportResult } from '../../../../contract/product-import';
import { Failure } from '../../../platform/http/failure';
import { cleanText } from '../../imports/sheets';
import type { EntryRow } from '../../schema/tables';
import { isQuestion, type Found, type FoundEntry, type Place } from './found';
import { NOTES, REASONS, REFUSALS } from './import.text';
import { tagsIn } from './table';
import type { EntryWrite } from './write';

export type Lists = Record<keyof WireImportResult, WireGuideRow[]>;

export interface Plan {
  writes: EntryWrite[];
  /** The id and version of each entry that they replace. */
  overwrites: string[];
  lists: Lists;
  notes: string[];
}

const EXCERPT_LENGTH = 400;
/** How much of what two texts share is shown before their first difference. */
const EXCERPT_LEAD = 80;
const MAX_TITLES_NAMED = 3;

const keyOf = (title: string): string =>
  fold(cleanText(title))
    .replace(/[\s?!.:]+/g, ' ')
    .trim();

/** A cell is read without its outer spaces and what cannot be seen, and that is no change. */
const unlessSame = (text: string, stored = ''): string =>
  cleanText(stored) === cleanText(text) ? stored : cleanText(text);

const categoryOf = (name: string): string =>
  CATEGORIES.find((category) => fold(category.name) === fold(name))?.id ?? name;

function excerpt(text: string, other = text): string {
  let same = 0;
  if (other !== text) while (text[same] === other[same]) same += 1;
  const from = same > EXCERPT_LENGTH - EXCERPT_LEAD ? same - EXCERPT_LEAD : 0;
  const to = from + EXCERPT_LENGTH;
  return `${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`;
}

const shown = (entry: EntryWrite, other = entry): ImportedEntry => ({
  kind: entry.kind,
  title: excerpt(entry.subject, other.subject),
  text: excerpt(entry.body, other.body),
  tags: JSON.parse(entry.tags) as string[],
  category: entry.category,
  from: entry.valid_from,
  to: entry.valid_to,
});

/** Only a record has tags and dates. */
const neededKind = ({ kind, tags, valid_from }: FoundEntry): FoundEntry['kind'] =>
  kind ?? (tags?.length || valid_from ? 'record' : undefined);

/** The entry as it will be stored. */
function merged(entry: FoundEntry, stored?: EntryRow): EntryWrite {
  const guessed = entry.likelyKind ?? (isQuestion(entry.title) ? 'example' : 'record');
  const kind = stored?.kind ?? neededKind(entry) ?? guessed;
  const group = entry.category ?? entry.section;
  const texts = {
    id: stored?.id ?? null,
    kind,
    subject: unlessSame(entry.title, stored?.subject),
    body: unlessSame(entry.text, stored?.body),
  };
  if (kind === 'example') {
    const named = entry.category ?? stored?.category ?? group ?? 'faq';
    const category =
      cleanText(stored?.category ?? '') === named ? stored!.category : categoryOf(named);
    return { ...texts, category, tags: '[]', valid_from: null, valid_to: null };
  }
  const had = stored && (JSON.parse(stored.tags) as string[]);
  const isAsExported = had && tagsIn(had.join()).join() === entry.tags?.join();
  const own = (isAsExported ? had : entry.tags) ?? had ?? [];
  const label = stored ? entry.category : group;
  const tags = JSON.stringify(label && !own.includes(label) ? [...own, label] : own);
  const { valid_from = stored?.valid_from ?? null, valid_to = stored?.valid_to ?? null } = entry;
  return { ...texts, category: null, tags, valid_from, valid_to };
}

function faultOf(entry: FoundEntry, write: EntryWrite): string | null {
  const tags = JSON.parse(write.tags) as string[];
  if (Math.max(write.subject.length, write.body.length) > MAX_GUIDE_TEXT_LENGTH)
    return REASONS.tooLong;
  if ([write.category ?? '', ...tags].some(({ length }) => length > MAX_LABEL_LENGTH))
    return REASONS.longLabel;
  if (write.kind === 'example' && (entry.tags?.length || entry.valid_from))
    return REASONS.datedExample;
  return tags.length > MAX_TAGS ? REASONS.manyTags : null;
}

const contentOf = (entry: EntryWrite): string =>
  JSON.stringify([
    entry.kind,
    entry.subject,
    entry.body,
    entry.tags,
    entry.category,
    entry.valid_from,
    entry.valid_to,
  ]);

/**
 * Entries match by title. Of several with one title, those with the same text and days pair off
 * first, then those with the same days, then the rest in their order.
 */
function pairOff(entries: FoundEntry[], stored: EntryRow[]): Map<FoundEntry, EntryRow> {
  const pairs = new Map<FoundEntry, EntryRow>();
  const free = new Set(stored);
  const keys: ((text: string, from: string | null) => string)[] = [
    (text, from) => `${from} ${cleanText(text)}`,
    (_, from) => String(from),
    () => '',
  ];
  for (const key of keys) {
    const waiting = new Map<string, EntryRow[]>();
    for (const row of [...free].reverse()) {
      const name = `${row.kind}\n${keyOf(row.subject)}\n${key(row.body, row.valid_from)}`;
      if (!waiting.get(name)?.push(row)) waiting.set(name, [row]);
    }
    for (const entry of entries.filter((entry) => !pairs.has(entry))) {
      const name = `${keyOf(entry.title)}\n${key(entry.text, entry.valid_from ?? null)}`;
      const take = (kind: string) => waiting.get(`${kind}\n${name}`)?.pop();
      const kind = neededKind(entry);
      const row = kind ? take(kind) : (take('example') ?? take('record'));
      if (!row) continue;
      pairs.set(entry, row);
      free.delete(row);
    }
  }
  return pairs;
}

export function planImport({ entries, skipped }: Found, stored: EntryRow[]): Plan {
  const lists: Lists = { added: [], changed: [], unchanged: [], skipped: [] };
  const writes: EntryWrite[] = [];
  const overwrites: string[] = [];
  const list = (
    name: keyof Lists,
    { sheet = '', row }: Place,
    parts: Partial<WireGuideRow>,
  ): void =>
    void lists[name].push({
      position: 0,
      sheet,
      row,
      entry: null,
      before: null,
      skipped: null,
      ...parts,
    });
  const skip = (place: Place, text: string, reason: string): void =>
    list('skipped', place, { skipped: { text: excerpt(text), reason } });
  for (const part of skipped) skip(part, part.text, part.reason);

  const pairs = pairOff(entries, stored);
  const firstRows = new Map<string, number>();
  const titles = new Set<string>();
  const sameTitles = new Set<string>();
  for (const entry of entries) {
    const before = pairs.get(entry);
    const write = merged(entry, before);
    const content = contentOf(write);
    const firstRow = before ? undefined : firstRows.get(content);
    const fault = firstRow === undefined ? faultOf(entry, write) : REASONS.repeat(firstRow);
    if (fault) {
      skip(entry, `${entry.title} · ${entry.text}`, fault);
      continue;
    }
    firstRows.set(content, entry.row);
    const title = `${write.valid_from} ${keyOf(entry.title)}`;
    if (titles.has(title) && !before) sameTitles.add(entry.title.slice(0, MAX_LABEL_LENGTH));
    titles.add(title);

    // A sample that the shop's own file repeats becomes the shop's own.
    if (before && before.sample !== 'untouched' && contentOf(before) === content) {
      list('unchanged', entry, { entry: shown(write) });
      continue;
    }
    writes.push(write);
    if (before) overwrites.push(`${before.id} ${before.version}`);
    if (before)
      list('changed', entry, { entry: shown(write, before), before: shown(before, write) });
    else list('added', entry, { entry: shown(write) });
  }

  const room = MAX_GUIDE_ENTRIES - stored.length;
  if (lists.added.length > room)
    throw new Failure('guide_full', REFUSALS.noRoom(lists.added.length, room));
  const length = writes.reduce(
    (sum, { subject, body, tags }) => sum + subject.length + body.length + tags.length,
    0,
  );
  if (length > MAX_GUIDE_IMPORT_LENGTH) throw new Failure('body_too_large', REFUSALS.tooMuchText);

  lists.skipped.sort((one, other) => one.sheet.localeCompare(other.sheet) || one.row - other.row);
  for (const rows of Object.values(lists)) rows.forEach((row, index) => (row.position = index + 1));
  const notes =
    sameTitles.size > 0 ? [NOTES.sameTitles([...sameTitles].slice(0, MAX_TITLES_NAMED))] : [];
  return { writes, overwrites, lists, notes };
}
