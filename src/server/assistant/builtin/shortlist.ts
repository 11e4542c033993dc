import type { Entry, Question } from '../engine';
import { LONGEST_QUESTION } from '../retrieval/question';
import { retrieverFor } from '../retrieval/retriever';
import { MOST_CHOICES } from '../retrieval/sureness';
import { withoutPleasantries } from './courtesy';
import { inForce, isAskedAbout, isDated, withDatedRecords } from './dated-records';
import { namedDays, withoutDays } from './named-days';
import { plainWords } from './phrases';
import { asks } from './reports';
import { topicsOf } from './topics';
import { exampleFor } from './word-for-word';

const BOUNDARY =
  /(?<=[?!\n])|(?<=[а-яё]{4}\.)\s|,?\s(?:и|а)(?: ещ[её])?\s(?=(?:как[а-я]{0,2}|где|когда|куда|сколько|поч[её]м|можно|есть|[а-яё]+ ли|(?:до|со|во) скольк[ио])\s)/iu;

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
    if (!asks(part)) continue;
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
  /** When unsure, the entries to ask about, best first. */
  choices: Entry[];
}

const MAX_QUESTIONS = 4;
/** No more could be answered, even as separate questions. */
const LONGEST_BURST = MAX_QUESTIONS * LONGEST_QUESTION;
/** Two months of days are enough for any order. */
const MAX_DAYS = 62;
/** An answer of more entries is a list to search through. */
const MAX_ENTRIES_SENT = 10;
const MAX_CANDIDATES = 30;

const unique = (entries: Entry[]): Entry[] => [...new Set(entries)];

function lookUp(question: Question): Shortlist {
  const { text, today } = question;
  const { usual, dated, all } = inForce(question);
  const days = namedDays(text, today);
  const dateless = days.length > 0 ? withoutDays(text) : text;
  let matches = retrieverFor(usual).search(text);
  const sure = exampleFor(usual, text) ?? (matches[0]?.isSure ? matches[0].entry : undefined);
  const picks = sure ? [sure] : [];

  // Dated records are searched without the date, or they would match whatever names their day.
  const current = dated.length > 0 ? retrieverFor(all).search(dateless) : [];
  if (current[0]?.isSure && isDated(current[0].entry)) picks.push(current[0].entry);

  // A date counts against an entry as an unknown word would. It is forgiven, unless a near entry
  // speaks of that day in its own words.
  const speaksOfDay = ({ entry }: { entry: Entry }): boolean =>
    namedDays(entry.body, today).some((day) => days.includes(day));
  if (days.length > 0 && picks.length === 0 && !matches.slice(0, 3).some(speaksOfDay)) {
    const undated = retrieverFor(usual).search(dateless);
    if (undated[0]?.isSure) picks.push(undated[0].entry);
    if (undated[0]?.isLikely) matches = undated;
  }
  const topics = topicsOf(text);
  picks.push(...dated.filter((record) => isAskedAbout(record, topics)).slice(0, MAX_ENTRIES_SENT));

  const answers = picks.map((pick) => withDatedRecords(question, pick));
  const answer = answers.find((entries) => entries.some(isDated)) ?? answers[0] ?? [];
  const near = [...matches, ...current.filter(({ entry }) => isDated(entry))].sort(
    (a, b) => b.score - a.score,
  );
  const nearest = near.map(({ entry }) => entry);
  if (answer.length > 0)
    return { answer, choices: [], candidates: unique([...answer, ...nearest]) };

  // A likely candidate is offered as a draft, so it obeys the same rules as an answer.
  const draft = near[0]?.isLikely ? withDatedRecords(question, near[0].entry) : [];
  const choices = near
    .filter(({ isLikely }) => isLikely)
    .map(({ entry }) => entry)
    .filter((entry) => !isDated(entry) || withDatedRecords(question, entry).includes(entry))
    .filter(({ subject }, at, all) => all.findIndex((one) => one.subject === subject) === at);
  return { answer, choices, candidates: unique([...draft, ...nearest]) };
}

/** A bare day asks the customer's latest question again: «А 8 марта?», and after it «А завтра?». */
function withPreviousQuestion({ turns, today }: Question, text: string): string {
  const isBareDay = (said: string): boolean =>
    topicsOf(said).size === 0 && namedDays(said, today).length > 0;
  if (!isBareDay(text)) return text;
  const previous = turns
    .filter(({ author }) => author === 'customer')
    .map(({ content }) => content.slice(0, LONGEST_QUESTION))
    .findLast((said) => !isBareDay(said));
  return previous ? `${withoutDays(previous).replace(/[?!\n]/g, ' ')} ${text}` : text;
}

function lookUpEach(question: Question, burst: string, days: string[]): Shortlist {
  const parts = splitQuestions(burst);
  const whole = lookUp({ ...question, text: burst });
  if (parts.length < 2 || exampleFor(inForce(question).usual, burst)) return whole;
  if (parts.length > MAX_QUESTIONS) return { ...whole, answer: [], choices: [] };

  // A day named in one question holds for those that name none.
  const found = parts.map((part) => {
    const alone = lookUp({ ...question, text: part });
    const { answer } = alone;
    if (!answer[0] || days.length === 0 || namedDays(part, question.today).length > 0) {
      return alone;
    }
    const dates = days.map((day) => day.split('-').reverse().join('.')).join(' ');
    const onThoseDays = { ...question, text: `${part}\n${dates}` };
    return { ...alone, answer: withDatedRecords(onThoseDays, answer[0]) };
  });

  if (found.every(({ answer }) => answer.length > 0)) {
    const answer = unique(found.flatMap((part) => part.answer));
    return { answer, choices: [], candidates: unique([...answer, ...whole.candidates]) };
  }
  const leaders = found.flatMap(({ answer }) => answer);
  // Each question has its own choice. One that the Guide knows nothing of is for a person.
  const likeliest = found.flatMap(({ answer, choices }) => answer[0] ?? choices[0] ?? []);
  const isEachOffered = likeliest.length === parts.length && parts.length <= MOST_CHOICES;
  const isOneSubject = found.every(
    ({ answer, choices }) => (answer[0] ?? choices[0]) === whole.answer[0],
  );
  const isOneChoice = found.every(({ candidates }) => candidates[0] === whole.choices[0]);
  return {
    answer: isOneSubject ? whole.answer : [],
    choices: isOneChoice ? whole.choices : isEachOffered ? unique(likeliest) : [],
    candidates: unique([...leaders, ...whole.candidates]),
  };
}

/** Looks up `text`, the question as triage left it. Of several questions it answers all or none. */
export function shortlist(question: Question, text: string): Shortlist {
  const burst = withPreviousQuestion(question, text.slice(0, LONGEST_BURST));
  const days = namedDays(burst, question.today);
  const isTooMuch = text.length > LONGEST_BURST || days.length > MAX_DAYS;
  const { answer, choices, candidates } = isTooMuch
    ? lookUp({ ...question, text: burst.slice(0, LONGEST_QUESTION) })
    : lookUpEach(question, burst, days);
  return {
    answer: isTooMuch || answer.length > MAX_ENTRIES_SENT ? [] : answer,
    choices: isTooMuch ? [] : choices.slice(0, MOST_CHOICES),
    candidates: candidates.slice(0, MAX_CANDIDATES),
  };
}
