import type { HandoffReason } from '../../../contract/handoff';
import { spanInWords } from '../../../contract/span-in-words';
import type { Entry } from '../engine';
import { namedDates } from './named-days';

export const COURTESY_EXPLANATION = 'В сообщении нет вопроса, поэтому достаточно вежливого ответа.';

export const TRIAGE_EXPLANATION: Record<HandoffReason, string> = {
  complaint: 'Сообщение похоже на жалобу, а жалобы разбирает человек.',
  order: 'Клиент делает заказ или пишет о нём, а заказы ведёт человек.',
  person: 'Клиент просит позвать человека или позвонить.',
  attachment: 'Клиент прислал вложение, а ассистент читает только текст.',
  unknown: 'Сообщение похоже на попытку дать указания ассистенту, поэтому на него ответит человек.',
};

const nameOf = ({ kind, dates, subject }: Entry): string =>
  `${kind === 'example' ? 'пример' : dates ? 'временная запись' : 'запись'} «${subject}»`;

const list = new Intl.ListFormat('ru');

export const explainAnswer = (entries: readonly Entry[]): string =>
  `${entries.length > 1 ? 'Подошли' : 'Ответ даёт'} ${list.format(entries.map(nameOf))}.`;

export const explainNoAnswer = (closest: Entry | undefined): string =>
  closest
    ? `Ближе всего ${nameOf(closest)}, но ассистент не уверен, что это полный ответ на вопрос.`
    : 'Ни одна запись и ни один пример не подходят к этому вопросу.';

/** A dated record is introduced by its dates, unless its text names the first and the last. */
function paragraphOf(entry: Entry): string {
  const { dates } = entry;
  const body = entry.readWholeBody?.() ?? entry.body;
  if (!dates) return body;
  const named = namedDates(body, dates.from);
  const namesItsDays = named.includes(dates.from) && named.includes(dates.to);
  return namesItsDays ? body : `${spanInWords(dates)}: ${body}`;
}

/** What the customer is sent for these entries: a paragraph each, and no paragraph twice. */
export const storedText = (entries: readonly Entry[]): string =>
  [...new Set(entries.map(paragraphOf))].join('\n\n');
