import { DateTime } from 'luxon';
import { isSettingId, SETTING_IDS } from '../../../contract/guide-settings';
import { followedFor } from '../conflicts/later-edit';
import type { Entry, Question } from '../engine';
import { namedDays } from './named-days';
import { readingsOf } from './phrases';
import {
  areAlike,
  areSame,
  isWithin,
  kindsAskedIn,
  kindsStatedIn,
  SETTING_TOPICS,
  subjectsOf,
  topicsIn,
  topicsOf,
  type FigureKind,
} from './topics';

type DatedRecord = Entry & { dates: NonNullable<Entry['dates']> };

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

const DAYS_OF_NOTICE = 7;

const covers = ({ dates }: DatedRecord, day: string): boolean =>
  dates.from <= day && day <= dates.to;

const lengthOf = ({ dates }: DatedRecord): number => Date.parse(dates.to) - Date.parse(dates.from);

/** The records that hold on these days. Of two for one day, the shorter is the exception. */
function holdingOn(records: readonly DatedRecord[], days: readonly string[]): DatedRecord[] {
  const ranked = records.toSorted((a, b) => lengthOf(a) - lengthOf(b) || b.editedAt - a.editedAt);
  return [...new Set(days.flatMap((day) => ranked.find((record) => covers(record, day)) ?? []))];
}

/** The dated records that stand in for an entry or a setting on any of `days`; with none, today. */
export function datedReplacing(question: Question, id: string, days: readonly string[]): Entry[] {
  const records = inForce(question).dated.filter(({ replaces }) => replaces.includes(id));
  return holdingOn(records, days.length > 0 ? days : [question.today]);
}

const settingTopicsOf = ({ replaces }: Entry): ReadonlySet<string>[] =>
  replaces.filter(isSettingId).map((id) => SETTING_TOPICS[id]);

/** Whether a question is about just a setting that the record stands in for. */
export const isAskedAbout = (record: DatedRecord, asked: ReadonlySet<string>): boolean =>
  settingTopicsOf(record).some((topics) => areSame(topics, asked));

/** «Закрыто» states no time, and is the opening hours all the same. */
const kindsOf = (record: DatedRecord): FigureKind[] =>
  record.replaces.includes(SETTING_IDS.hours)
    ? ['hours', ...kindsStatedIn(record)]
    : kindsStatedIn(record);

/**
 * Whether the record changes one line of the entry, and the question is about another: the stollen
 * leaves the baguette's price alone, and new hours the address that stands beside the old.
 */
function isAboutOtherLine(record: DatedRecord, entry: Entry, asked: ReadonlySet<string>): boolean {
  const spoken = [topicsIn(record), ...settingTopicsOf(record)];
  return (
    kindsOf(record).some((kind) => kindsStatedIn(entry).includes(kind)) &&
    !subjectsOf(entry).every((subject) => isWithin(subject, asked)) &&
    [...asked].some((topic) => topicsIn(entry).has(topic)) &&
    ![...asked].some((topic) => spoken.some((topics) => topics.has(topic)))
  );
}

/** What holds on the record's other days. A record says more than an example. */
function usualFor({ replaces }: DatedRecord, usual: readonly Entry[]): Entry | undefined {
  const replaced = usual.filter(({ id }) => replaces.includes(id));
  return replaced.find(({ kind }) => kind === 'record') ?? replaced[0];
}

/**
 * What to send for a picked entry, once a later edit that contradicts it and the dated records have
 * had their say. Empty when it is a dated record for other days and replaces no entry.
 */
export function withDatedRecords(question: Question, picked: Entry): Entry[] {
  const { text, today } = question;
  const { usual, dated } = inForce(question);
  const found = isDated(picked) ? usualFor(picked, usual) : picked;
  const ordinary = found ? [followedFor(usual, found, text)] : [];
  if (dated.length === 0) return ordinary;

  const [kinds, topics] = [kindsAskedIn(text), topicsOf(text)];
  const standsIn = (record: DatedRecord): boolean =>
    isAskedAbout(record, topics) ||
    [found, ...ordinary].some(
      (entry) =>
        entry && record.replaces.includes(entry.id) && !isAboutOtherLine(record, entry, topics),
    );
  const rivals = dated.filter(
    (record) => record.id === picked.id || (standsIn(record) && areAlike(kinds, kindsOf(record))),
  );
  if (rivals.length === 0) return ordinary;

  const entriesFor = (days: string[]): Entry[] => {
    const hasUsualDay = days.some((day) => !rivals.some((rival) => covers(rival, day)));
    return [...holdingOn(rivals, days), ...(hasUsualDay ? ordinary : [])];
  };
  const days = readingsOf(text).flatMap((reading) => namedDays(reading, today));
  if (days.length > 0) return entriesFor(days);

  const horizon = DateTime.fromISO(today, { zone: 'utc' })
    .plus({ days: DAYS_OF_NOTICE })
    .toFormat('yyyy-MM-dd');
  const coming = rivals.filter(({ dates }) => dates.from > today && dates.from <= horizon);
  return [...entriesFor([today]), ...coming];
}
