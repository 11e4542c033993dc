import { startDeadline } from '../../platform/timers';
import { explainAnswer, storedText } from '../builtin/builtin.text';
import { isDated, withDatedRecords } from '../builtin/dated-records';
import { entriesInForce, shortlist } from '../builtin/shortlist';
import { triage } from '../builtin/triage';
import type { Engine, Entry, Question, Verdict } from '../engine';
import { passesFactGuard } from '../facts/fact-guard';
import { createModelClient } from './model-client';
import { buildPrompt, LONGEST_QUESTION } from './prompt';
import { ModelFault, readReply } from './reply';
import type { LlmSettings } from './settings';

export const EXPLANATION = {
  picked: 'Текст выбрала языковая модель.',
  worded: 'Его сформулировала языковая модель; числа, телефоны и ссылки сверены с источниками.',
  guarded: 'В формулировке модели были сведения не из источников, поэтому взят сохранённый текст.',
  abstained: 'Языковая модель не нашла ответа в записях и примерах.',
  otherDays: 'Языковая модель выбрала временную запись, которая относится к другим дням.',
  failed: 'Языковая модель не дала пригодного ответа, поэтому решение принято без неё.',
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

function citedEntries(sources: string[], shown: Map<string, Entry>): Entry[] {
  const ids = [...new Set(sources)];
  const cited = ids.flatMap((id) => shown.get(id) ?? []);
  if (cited.length === 0 || cited.length < ids.length || cited.length > MAX_SOURCES) {
    throw new ModelFault('bad_sources');
  }
  return cited;
}

/**
 * Asks a language model, and leaves the decision to `fallback` whenever that goes wrong.
 * `onFault` is told a short code, which is safe to log.
 */
export function createModelEngine(
  settings: LlmSettings,
  fallback: Engine,
  onFault: (code: string) => void = () => undefined,
): Engine {
  const complete = createModelClient(settings);

  async function askModel(question: Question, signal: AbortSignal): Promise<Verdict> {
    const { candidates } = shortlist(question, question.text);
    const entries = byRelevance(question, candidates);
    const { messages, shown } = buildPrompt(question, entries, settings.wording);
    const { answer, sources } = readReply(await complete(messages, signal));

    const cited = answer === null ? [] : citedEntries(sources, shown);
    // Which entry outranks which, and on what day, is not left to the model.
    const resolved = cited.map((entry) => withDatedRecords(question, entry));
    const sent = [...new Set(resolved.flat())];
    const grounds = { engine: 'model', candidates: idsOf([...sent, ...candidates]) } as const;
    if (answer === null || resolved.some(({ length }) => length === 0)) {
      const explanation = answer === null ? EXPLANATION.abstained : EXPLANATION.otherDays;
      return { ...grounds, kind: 'handoff', reason: 'unknown', explanation };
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
    if (settings.wording === 'stored' || isOverruled) {
      return answerWith(storedText(sent), EXPLANATION.picked);
    }
    if (passesFactGuard(answer, cited)) return answerWith(answer, EXPLANATION.worded);
    onFault('fact_guard');
    return answerWith(storedText(sent), EXPLANATION.guarded);
  }

  return {
    async decide(question, signal) {
      const message = triage(question.text);
      if (
        message.kind !== 'question' ||
        message.text.length > LONGEST_QUESTION ||
        entriesInForce(question).length === 0
      ) {
        return fallback.decide(question, signal);
      }

      const deadline = startDeadline(settings.timeoutMs, signal);
      try {
        const asked = { ...question, text: message.text };
        return await askModel(asked, deadline.signal);
      } catch (error) {
        const code = error instanceof ModelFault ? error.code : 'internal';
        if (!signal.aborted) onFault(deadline.signal.aborted ? 'timeout' : code);
        const verdict = await fallback.decide(question, signal);
        return { ...verdict, explanation: `${EXPLANATION.failed} ${verdict.explanation}` };
      } finally {
        deadline.abort();
      }
    },
  };
}
