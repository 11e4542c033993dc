import type { Entry, Question } from '../engine';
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
  const questions: string[] = [];
  let lead = '';
  for (const part of text.split(BOUNDARY)) {
    const words = withoutPleasantries(plainWords(part));
    if (words === '') continue;
    const hasTopic = topicsOf(words).size > 0;
    const asks = part.includes('?') || ASKS.test(words);
    if (!hasTopic && lead === '' && questions.length > 0) {
      questions.push(`${questions.pop()} ${part.trim()}`);
      continue;
    }
    lead = `${lead} ${part.trim()}`.trim();
    if (asks && topicsOf(withoutPleasantries(plainWords(lead))).size > 0) {
      questions.push(lead);
      lead = '';
    }
  }
  if (lead !== '') questions.push(`${questions.pop() ?? ''} ${lead}`.trim());
  return questions;
}

export { withDatedRecords };

export interface Shortlist {
  /** Best first, whether or not any is good enough to send. */
  candidates: Entry[];
  /** What to send, in order. Empty when unsure. */
  answer: Entry[];
}

const MAX_QUESTIONS = 4;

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
  const isDaySpokenOf = matches
    .slice(0, 3)
    .some(({ entry }) => namedDays(entry.body, today).some((day) => days.includes(day)));
  if (days.length > 0 && picks.length === 0 && !isDaySpokenOf) {
    const [best] = retrieverFor(usual).search(dateless);
    if (best?.isSure) picks.push(best.entry);
  }
  picks.push(...dated.filter((record) => isAskedAbout(record, text)));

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

/** Looks up `text`, the question as triage left it. Of several questions it answers all or none. */
export function shortlist(question: Question, text: string): Shortlist {
  const burst = withPreviousQuestion(question, text);
  const parts = splitQuestions(burst);
  const whole = lookUp({ ...question, text: burst });
  if (parts.length < 2) return whole;
  if (parts.length > MAX_QUESTIONS) return { ...whole, answer: [] };

  // A day named in one question holds for those that name none.
  const days = namedDays(burst, question.today);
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
