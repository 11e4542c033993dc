// The work before and after a request to a model. It reads the Guide, so the worker does it.
import { explainAnswer, storedText } from '../builtin/builtin.text';
import { isDated, withDatedRecords } from '../builtin/dated-records';
import { entriesInForce, MAX_ENTRIES_SENT, shortlist } from '../builtin/shortlist';
import { triage } from '../builtin/triage';
import type { Entry, Question, Verdict } from '../engine';
import { passesFactGuard } from '../facts/fact-guard';
import { buildPrompt, LONGEST_QUESTION, type PromptMessage } from './prompt';
import type { Reply } from './reply';
import type { LlmSettings } from './settings';

const EXPLANATION = {
  picked: 'Текст выбрала языковая модель.',
  worded: 'Его сформулировала языковая модель; числа, телефоны и ссылки сверены с источниками.',
  guarded: 'В формулировке модели были сведения не из источников, поэтому взят сохранённый текст.',
  abstained: 'Языковая модель не нашла ответа в записях и примерах.',
  otherDays: 'Языковая модель выбрала временную запись, которая относится к другим дням.',
};

/** A model that cites more has listed the Guide rather than chosen from it. */
const MAX_SOURCES = 4;

const idsOf = (entries: readonly Entry[]): string[] => [...new Set(entries.map(({ id }) => id))];

/** Retrieval's candidates, then the rest: a paraphrase may share no word with its answer. */
function byRelevance(question: Question, candidates: readonly Entry[]): Set<Entry> {
  const newestFirst = entriesInForce(question).toReversed();
  const records = newestFirst.filter(({ kind }) => kind === 'record');
  return new Set([...candidates, ...records, ...newestFirst]);
}

export interface Prompt {
  /** The question without its politeness. */
  text: string;
  messages: PromptMessage[];
  /** The ids of the entries that the model is shown. */
  shown: string[];
  candidates: string[];
}

/** Null where the built-in engine decides without a model. */
export function promptFor(burst: Question, wording: LlmSettings['wording']): Prompt | null {
  const message = triage(burst.text);
  if (message.kind !== 'question' || message.text.length > LONGEST_QUESTION) return null;
  if (entriesInForce(burst).length === 0) return null;

  const { text } = message;
  const question = { ...burst, text };
  const { candidates } = shortlist(question, text);
  const prompt = buildPrompt(question, byRelevance(question, candidates), wording);
  return { ...prompt, text, candidates: idsOf(candidates) };
}

export interface Answered extends Pick<Prompt, 'shown' | 'candidates'> {
  reply: Reply;
  wording: LlmSettings['wording'];
}

/** With no verdict, the reply is of no use. */
export type Judged =
  { verdict: Verdict; fault?: 'fact_guard' } | { verdict?: undefined; fault: 'bad_sources' };

/** Empty unless all were shown to the model, and are still in the Guide. */
function citedEntries({ guide }: Question, { reply, shown }: Answered): Entry[] {
  const ids = [...new Set(reply.sources)];
  if (ids.length > MAX_SOURCES || !ids.every((id) => shown.includes(id))) return [];
  const cited = ids.flatMap((id) => guide.find((entry) => entry.id === id) ?? []);
  return cited.length === ids.length ? cited : [];
}

export function verdictOnReply(question: Question, answered: Answered): Judged {
  const { answer } = answered.reply;
  const cited = answer === null ? [] : citedEntries(question, answered);
  if (answer !== null && cited.length === 0) return { fault: 'bad_sources' };

  // Which entry outranks which, and on what day, is not left to the model.
  const resolved = cited.map((entry) => withDatedRecords(question, entry));
  const sent = [...new Set(resolved.flat())];
  const candidates = [
    ...new Set([...idsOf(sent).slice(0, MAX_ENTRIES_SENT), ...answered.candidates]),
  ];
  const grounds = { engine: 'model', candidates } as const;
  const isUnclear = sent.length > MAX_ENTRIES_SENT || resolved.some(({ length }) => length === 0);
  if (answer === null || isUnclear) {
    const explanation = answer === null ? EXPLANATION.abstained : EXPLANATION.otherDays;
    return { verdict: { ...grounds, kind: 'handoff', reason: 'unknown', explanation } };
  }

  const answerWith = (text: string, how: string): Verdict => ({
    ...grounds,
    kind: 'answer',
    text,
    sources: idsOf(sent),
    explanation: `${explainAnswer(sent)} ${how}`,
  });
  // The guard cannot tell whether a wording has tied a dated figure to the right days.
  const isOverruled = idsOf(sent).join() !== idsOf(cited).join() || sent.some(isDated);
  if (answered.wording === 'stored' || isOverruled) {
    return { verdict: answerWith(storedText(sent), EXPLANATION.picked) };
  }
  return passesFactGuard(answer, cited)
    ? { verdict: answerWith(answer, EXPLANATION.worded) }
    : { verdict: answerWith(storedText(sent), EXPLANATION.guarded), fault: 'fact_guard' };
}
