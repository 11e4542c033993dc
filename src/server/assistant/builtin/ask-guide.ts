// The dialogue's way into the Guide: an answer, a few entries to ask about, or nothing.
import type { Synonym } from '../../../contract/shop-settings';
import type { Entry, Question } from '../engine';
import { isLong, type Excerpt } from '../retrieval/excerpt';
import { isTopic } from '../retrieval/ranking';
import { retrieverFor } from '../retrieval/retriever';
import { termsOfWords, wordsOf } from '../retrieval/terms';
import { explainAnswer, explainChoices, explainNoAnswer, storedText } from './builtin.text';
import { inForce, isDated, withDatedRecords } from './dated-records';
import { phrases, plainWords } from './phrases';
import { shortlist, splitQuestions, type Shortlist } from './shortlist';
import { wordingsOf } from './synonyms';
import { exampleFor } from './word-for-word';

interface Quotation {
  answer: Entry[];
  /** The lines of `answer` that answer the question. */
  text: string;
}

/** `answer` is empty unless the assistant is sure. */
interface GuideFinding extends Quotation {
  /** Up to three likely entries to ask about. With no answer and no choices, a person should answer. */
  choices: Entry[];
  /** Best first, whatever the decision. */
  candidates: Entry[];
  explanation: string;
}

/** Each of several questions brings its own lines of a long entry. */
function textFor(answer: readonly Entry[], question: Question): string {
  const { all, usual } = inForce(question);
  return storedText(answer, (entry): Excerpt | undefined => {
    if (!isLong(entry) || entry === exampleFor(usual, question.text)) return undefined;
    const excerpts = splitQuestions(question.text).flatMap(
      (part) => retrieverFor(all).excerpt(part, entry) ?? [],
    );
    const whole = excerpts.filter(({ isWhole }) => isWhole);
    const lines = (whole.length > 0 ? whole : excerpts).flatMap((excerpt) => excerpt.lines);
    const distinct = new Map(lines.map((line) => [`${line.heading}\n${line.text}`, line]));
    return lines.length > 0 ? { lines: [...distinct.values()], isWhole: true } : undefined;
  });
}

/** What to send for the entries that the customer chose. `question` is the one that led to the choice. */
export function quote(entries: readonly Entry[], question: Question): Quotation {
  const answer = [...new Set(entries.flatMap((entry) => withDatedRecords(question, entry)))];
  return { answer, text: textFor(answer, question) };
}

const LONGEST_FOLLOW_UP = 80;
/** «А для детей?» has nothing to stand on but the previous question. */
const FRAGMENT = phrases('^(а|и) (во?|на|за|для|со?|без|по|до|после|если)( [^ ]+){1,3}$');
const IT = phrases('это|он[аои]?');
const REFERS_BACK = phrases('^(а|и)|е(го|е)|их|там|туда');

const namesNoTopic = (text: string): boolean =>
  !termsOfWords(wordsOf(text)).some((term) => isTopic({ term }));

/** The entries that answered the previous turn. A dated record's subject is that of what it replaces. */
function previousOf(question: Question, subject: readonly string[]): Entry[] {
  const { all } = inForce(question);
  const answered = all.filter(({ id }) => subject.includes(id));
  const replaced = answered.filter(isDated).flatMap(({ replaces }) => replaces);
  return [...all.filter(({ id }) => replaced.includes(id)), ...answered];
}

type Found = Shortlist & { text: string };

/** Reads the text by itself, and on the previous subject where it leans on that. */
function find(question: Question, subject: readonly string[]): Found {
  const { text, turns } = question;
  const alone = { ...shortlist(question, text), text };
  if (subject.length === 0 || text.length > LONGEST_FOLLOW_UP) return alone;

  const words = plainWords(text);
  const isBare = namesNoTopic(text);
  const leans =
    isBare ||
    FRAGMENT.test(words) ||
    (alone.answer.length === 0 && (IT.test(words) || REFERS_BACK.test(words)));
  const { all, usual } = inForce(question);
  if (!leans || (!isBare && exampleFor(usual, text))) return alone;

  const followed = previousOf(question, subject)
    .slice(0, 1)
    .flatMap((previous) => retrieverFor(all).follow(text, previous) ?? [])
    .flatMap((entry) => withDatedRecords(question, entry));
  if (followed.length > 0) {
    // Of a price list, «а 70?» wants the lines on the goods that were named before.
    const before = turns.findLast(({ author }) => author === 'customer')?.content ?? '';
    const named = before.slice(0, LONGEST_FOLLOW_UP).replace(/[\d?!.\n]/g, ' ');
    const candidates = [...new Set([...followed, ...alone.candidates])];
    return { answer: followed, choices: [], candidates, text: `${named} ${text}` };
  }
  // «Это платно?» is not about whichever entry is titled «Цены».
  const isStray = isBare && IT.test(words);
  return isStray ? { ...alone, answer: [], choices: [] } : alone;
}

/** `subject` has the ids of the entries that answered the previous turn. */
export function askGuide(
  question: Question,
  subject: readonly string[],
  synonyms: readonly Synonym[] = [],
): GuideFinding {
  const isTaught = exampleFor(inForce(question).usual, question.text) !== undefined;
  const readings = wordingsOf(question.text, isTaught ? [] : synonyms).map((text) =>
    find({ ...question, text }, subject),
  );
  const { text, ...found } =
    readings.find(({ answer }) => answer.length > 0) ??
    readings.find(({ choices }) => choices.length > 0) ??
    readings[0]!;
  const { answer, choices, candidates } = found;
  const explanation =
    answer.length > 0
      ? explainAnswer(answer)
      : choices.length > 0
        ? explainChoices(choices)
        : explainNoAnswer(candidates[0]);
  return { ...found, text: textFor(answer, { ...question, text }), explanation };
}
