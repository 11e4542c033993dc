import type { Entry, Question } from '../engine';
import { LONGEST_QUESTION } from '../retrieval/question';
import { retrieverFor } from '../retrieval/retriever';
import { withoutPleasantries } from './courtesy';
import { inForce, isAskedAbout, isDated, withDatedRecords } from './dated-records';
import { namedDays, withoutDays } from './named-days';
import { phrases, plainWords } from './phrases';
import { topicsOf } from './topics';

const ASKS = phrases(
  'как|как(ой|ая|ое|ие|ую)|где|когда|куда|скольк*|почем|можно|возмож(ен|на|но)|есть|ли|[а-я]{2,}(ете|етесь|итесь)',
);
const BOUNDARY =
  /(?<=[?!\n])|(?<=[а-яё]{4}\.)\s|,?\s(?:и|а)(?: ещ[её])?\s(?=(?:как|какой|какая|какие|где|когда|куда|сколько|почем|почём|можно|есть|[а-яё]+ ли|(?:до|со|во) скольк[ио])\s)/iu;

/** The separate questions of a burst. «Сколько стоит?» and asides stay with a neighbour. */
export function splitQuestions(text: string): string[] {
  const questions: string[][] = [];
  let lead: string[] = [];
  /** How many parts of `lead` are known to have no topic between them. */
  let checked = 0;
  for (const part of text.split(BOUNDARY)) {
    const words = withoutPleasantries(plainWords(part));
    if (words === '') continue;
    if (lead.length === 0 && questions.length > 0 && topicsOf(words).size === 0) {
      questions.at(-1)!.push(part.trim());
      continue;
    }
    lead.push(part.trim());
    if (!part.includes('?') && !ASKS.test(words)) continue;
    if (topicsOf(withoutPleasantries(plainWords(lead.slice(checked).join(' ')))).size > 0) {
      questions.push(lead);
      lead = [];
    }
    checked = lead.length;
  }
  if (lead.length > 0) questions.push([...(questions.pop() ?? []), ...lead]);
  return questions.map((parts) => parts.join(' '));
}

export interface Shortlist {
  /** Best first, whether or not any is good enough to send. */
  candidates: Entry[];
  /** What to send, in order. Empty when unsure. */
  answer: Entry[];
}

const MAX_QUESTIONS = 4;
/** No more could be answered, even as separate questions. */
const LONGEST_BURST = MAX_QUESTIONS * LONGEST_QUESTION;
/** Two months of days are enough for any order. */
const MAX_DAYS = 62;
/** An answer of more entries is a list to search through. */
export const MAX_ENTRIES_SENT = 10;
const MAX_CANDIDATES = 30;

/** The Guide without the dated records whose last day has passed. */
export const entriesInForce = (question: Question): Entry[] => inForce(question).all;

const unique = (entries: Entry[]): Entry[] => [...new Set(entries)];

function lookUp(question: Question): Shortlist {
  const { text, today } = question;
  const { usual, dated, all } = inForce(question);
  const days = namedDays(text, today);
  const dateless = days.length > 0 ? withoutDays(text) : text;
  const matches = retrieverFor(usual).search(text);
  const picks: Entry[] = matches[0]?.isSure ? [matches[0].entry] : [];

  // Dated records are searched without the date, or they would match whatever names their day.
  const current = dated.length > 0 ? retrieverFor(all).search(dateless) : [];
  if (current[0]?.isSure && isDated(current[0].entry)) picks.push(current[0].entry);

  // A date counts against an entry as an unknown word would. It is forgiven, unless a near entry
  // speaks of that day in its own words.
  const speaksOfDay = ({ entry }: { entry: Entry }): boolean =>
    namedDays(entry.body, today).some((day) => days.includes(day));
  if (days.length > 0 && picks.length === 0 && !matches.slice(0, 3).some(speaksOfDay)) {
    const [best] = retrieverFor(usual).search(dateless);
    if (best?.isSure) picks.push(best.entry);
  }
  const topics = topicsOf(text);
  picks.push(...dated.filter((record) => isAskedAbout(record, topics)).slice(0, MAX_ENTRIES_SENT));

  const answers = picks.map((pick) => withDatedRecords(question, pick));
  const answer = answers.find((entries) => entries.some(isDated)) ?? answers[0] ?? [];
  const near = [...matches, ...current.filter(({ entry }) => isDated(entry))]
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
  // The best candidate is offered as a draft, so it obeys the same rules as an answer.
  const draft = answer.length === 0 && near[0] ? withDatedRecords(question, near[0]) : answer;
  return { answer, candidates: unique([...draft, ...near]) };
}

/** «А 8 марта?» asks the customer's previous question again, for another day. */
function withPreviousQuestion({ turns, today }: Question, text: string): string {
  if (topicsOf(text).size > 0 || namedDays(text, today).length === 0) return text;
  const previous = turns.findLast(({ author }) => author === 'customer');
  return previous ? `${withoutDays(previous.content).replace(/[?!\n]/g, ' ')} ${text}` : text;
}

function lookUpEach(question: Question, burst: string, days: string[]): Shortlist {
  const parts = splitQuestions(burst);
  const whole = lookUp({ ...question, text: burst });
  if (parts.length < 2) return whole;
  if (parts.length > MAX_QUESTIONS) return { ...whole, answer: [] };

  // A day named in one question holds for those that name none.
  const found = parts.map((part) => {
    const { answer, candidates } = lookUp({ ...question, text: part });
    if (!answer[0] || days.length === 0 || namedDays(part, question.today).length > 0) {
      return { answer, candidates };
    }
    const dates = days.map((day) => day.split('-').reverse().join('.')).join(' ');
    const onThoseDays = { ...question, text: `${part}\n${dates}` };
    return { answer: withDatedRecords(onThoseDays, answer[0]), candidates };
  });

  if (found.every(({ answer }) => answer.length > 0)) {
    const answer = unique(found.flatMap((part) => part.answer));
    return { answer, candidates: unique([...answer, ...whole.candidates]) };
  }
  const isOneSubject = found.every(({ candidates }) => candidates[0] === whole.answer[0]);
  const leaders = found.flatMap(({ answer }) => answer);
  return {
    answer: isOneSubject ? whole.answer : [],
    candidates: unique([...leaders, ...whole.candidates]),
  };
}

/** Looks up `text`, the question as triage left it. Of several questions it answers all or none. */
export function shortlist(question: Question, text: string): Shortlist {
  const burst = withPreviousQuestion(question, text.slice(0, LONGEST_BURST));
  const days = namedDays(burst, question.today);
  const isTooMuch = text.length > LONGEST_BURST || days.length > MAX_DAYS;
  const { answer, candidates } = isTooMuch
    ? lookUp({ ...question, text: burst.slice(0, LONGEST_QUESTION) })
    : lookUpEach(question, burst, days);
  return {
    answer: isTooMuch || answer.length > MAX_ENTRIES_SENT ? [] : answer,
    candidates: candidates.slice(0, MAX_CANDIDATES),
  };
}
