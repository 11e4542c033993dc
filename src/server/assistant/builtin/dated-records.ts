import { DateTime } from 'luxon';
import type { Entry, Question } from '../engine';
import { areAlike, kindsAskedIn, kindsOf } from './figures';
import { type DatedRecord, inForce, isDated } from './in-force';
import { namedDays } from './named-days';
import { readingsOf } from './readings';
import { recordOverExample } from './record-over-example';
import { isWithin, kinship, subjectsOf, topicsOf } from './topics';

const DAYS_OF_NOTICE = 7;

const covers = ({ dates }: DatedRecord, day: string): boolean =>
  dates.from <= day && day <= dates.to;

/** The usual entries that a dated record stands in for: the nearest in subject, records first. */
function replacedBy(record: DatedRecord, usual: readonly Entry[]): Entry[] {
  const kinds = kindsOf(record);
  const kin = usual
    .map((entry) => ({ entry, closeness: kinship(record, entry) }))
    .filter(({ entry, closeness }) => closeness > 0 && areAlike(kinds, kindsOf(entry)));
  const nearest = kin.reduce((best, { closeness }) => Math.max(best, closeness), 0);
  return kin
    .filter(({ closeness }) => closeness === nearest)
    .map(({ entry }) => entry)
    .sort((a, b) => Number(a.kind === 'example') - Number(b.kind === 'example'));
}

/** Whether the question asks just what the record is about, whichever entry was found for it. */
export function isAskedAbout(record: DatedRecord, text: string): boolean {
  const asked = topicsOf(text);
  const subjects = subjectsOf(record);
  const spokenOf = [...subjects, topicsOf(`${record.subject}\n${record.body}`)];
  return (
    subjects.some((subject) => isWithin(subject, asked)) &&
    isWithin(asked, new Set(spokenOf.flatMap((topics) => [...topics])))
  );
}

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
  const rivals = dated.filter(
    (record) =>
      record.id === picked.id ||
      (areAlike(asked, kindsOf(record)) &&
        (isAskedAbout(record, text) ||
          replacedBy(record, usual).some((entry) => entry === found || entry === ordinary[0]))),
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
