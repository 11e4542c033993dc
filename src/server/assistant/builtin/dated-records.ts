import { DateTime } from 'luxon';
import { fold } from '../../../contract/fold';
import { recordsAgainst } from '../conflicts/find-conflicts';
import type { Entry, Question } from '../engine';
import { extractFacts, perEntry } from '../facts/extract-facts';
import { namedDays } from './named-days';
import { readingsOf } from './phrases';
import { isWithin, kinship, subjectsOf, topicsOf } from './topics';

export type DatedRecord = Entry & { dates: NonNullable<Entry['dates']> };

export const isDated = (entry: Entry): entry is DatedRecord => entry.dates !== null;

interface InForce {
  today: string;
  all: Entry[];
  usual: Entry[];
  dated: DatedRecord[];
}

const cache = new WeakMap<readonly Entry[], InForce>();

/** The arrays keep their identity for a Guide and a day, since a retriever is cached by it. */
export function inForce({ guide, today }: Question): InForce {
  const known = cache.get(guide);
  if (known?.today === today) return known;

  const dated = guide.filter(isDated).filter(({ dates }) => dates.to >= today);
  const usual = known?.usual ?? guide.filter((entry) => !isDated(entry));
  const fresh = { today, usual, dated, all: dated.length > 0 ? [...usual, ...dated] : usual };
  cache.set(guide, fresh);
  return fresh;
}

type FigureKind = 'hours' | 'price';

function kindsStatedIn(text: string): FigureKind[] {
  const stated = new Set(extractFacts(text).map(({ kind }) => kind));
  const kinds: FigureKind[] = [];
  if (stated.has('time')) kinds.push('hours');
  if (stated.has('amount')) kinds.push('price');
  return kinds;
}

function kindsAskedIn(text: string): FigureKind[] {
  const folded = fold(text);
  const kinds: FigureKind[] = [];
  if (/(?:до|со|во) скольк|во сколько|время|график|час[аыу]/.test(folded)) kinds.push('hours');
  if (/сто[ия](?:т|м)|цен[аыуе]|почем|платн/.test(folded)) kinds.push('price');
  return kinds;
}

/** «Время доставки» is about hours, even if its text mentions a surcharge. */
const kindsOf = perEntry(({ subject, body }): FigureKind[] => {
  const titled = kindsAskedIn(subject);
  return titled.length > 0 ? titled : kindsStatedIn(body);
});

/** A price does not stand in for opening hours; a text with no figures may stand in for either. */
const areAlike = (a: FigureKind[], b: FigureKind[]): boolean =>
  a.length === 0 || b.length === 0 || a.some((kind) => b.includes(kind));

/** The record that the Guide's warning puts ahead of an example; else the entry itself. */
export function recordOverExample(usual: readonly Entry[], picked: Entry): Entry {
  if (picked.kind === 'record') return picked;
  const isCurrent = (record: Entry): boolean =>
    recordsAgainst(usual.slice(usual.indexOf(record)), record).length === 0;
  return recordsAgainst(usual, picked).find(isCurrent) ?? picked;
}

const DAYS_OF_NOTICE = 7;

const covers = ({ dates }: DatedRecord, day: string): boolean =>
  dates.from <= day && day <= dates.to;

/** Of the entries on a dated record's subject, only so many are read to the end. */
const MAX_KIN = 50;

const replacements = new WeakMap<DatedRecord, { usual: readonly Entry[]; replaced: Entry[] }>();

/** The usual entries that a dated record stands in for: the nearest in subject, records first. */
function replacedBy(record: DatedRecord, usual: readonly Entry[]): Entry[] {
  const known = replacements.get(record);
  if (known?.usual === usual) return known.replaced;

  const kinds = kindsOf(record);
  const kin = usual
    .filter((entry) => kinship(record, entry) > 0)
    .map((entry) => ({ entry, closeness: kinship(record, entry) }))
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MAX_KIN)
    .filter(({ entry }) => areAlike(kinds, kindsOf(entry)));
  const replaced = kin
    .filter(({ closeness }) => closeness === kin[0]?.closeness)
    .map(({ entry }) => entry)
    .sort((a, b) => Number(a.kind === 'example') - Number(b.kind === 'example'));
  replacements.set(record, { usual, replaced });
  return replaced;
}

const spokenOf = perEntry(
  (record) =>
    new Set(
      [...subjectsOf(record), topicsOf(`${record.subject}\n${record.body}`)].flatMap((topics) => [
        ...topics,
      ]),
    ),
);

/** Whether a question's topics are just what the record is about, whichever entry was found. */
export const isAskedAbout = (record: DatedRecord, asked: ReadonlySet<string>): boolean =>
  subjectsOf(record).some((subject) => isWithin(subject, asked)) &&
  isWithin(asked, spokenOf(record));

/**
 * What to send for a picked entry, once a record has outranked an example and the dated records
 * have had their say. Empty when it is a dated record for other days and has no usual counterpart.
 */
export function withDatedRecords(question: Question, picked: Entry): Entry[] {
  const { text, today } = question;
  const { usual, dated } = inForce(question);
  const found = isDated(picked) ? replacedBy(picked, usual)[0] : picked;
  const ordinary = found ? [recordOverExample(usual, found)] : [];

  const asked = kindsAskedIn(text);
  const topics = topicsOf(text);
  const standsInFor = (record: DatedRecord, entry: Entry | undefined): boolean =>
    entry !== undefined && kinship(record, entry) > 0 && replacedBy(record, usual).includes(entry);
  const rivals = dated.filter(
    (record) =>
      record.id === picked.id ||
      ((isAskedAbout(record, topics) ||
        standsInFor(record, found) ||
        standsInFor(record, ordinary[0])) &&
        areAlike(asked, kindsOf(record))),
  );
  if (rivals.length === 0) return ordinary;

  // Of two records for one day, the shorter is the exception to the longer.
  const length = ({ dates }: DatedRecord): number => Date.parse(dates.to) - Date.parse(dates.from);
  rivals.sort((a, b) => length(a) - length(b));
  const entriesFor = (day: string): Entry[] => {
    const record = rivals.find((rival) => covers(rival, day));
    return record ? [record] : ordinary;
  };

  const days = readingsOf(text).flatMap((reading) => namedDays(reading, today));
  if (days.length > 0) return [...new Set(days.flatMap(entriesFor))];

  const horizon = DateTime.fromISO(today, { zone: 'utc' })
    .plus({ days: DAYS_OF_NOTICE })
    .toFormat('yyyy-MM-dd');
  const coming = rivals.filter(({ dates }) => dates.from > today && dates.from <= horizon);
  return [...entriesFor(today), ...coming];
}
