import type { HandoffReason } from '../../../contract/handoff';
import { spanInWords } from '../../../contract/span-in-words';
import type { Entry } from '../engine';
import type { Excerpt } from '../retrieval/excerpt';
import { namedDates } from './named-days';

export const COURTESY_EXPLANATION = 'В сообщении нет вопроса, поэтому достаточно вежливого ответа.';

export const TRIAGE_EXPLANATION: Record<HandoffReason, string> = {
  complaint: 'Сообщение похоже на жалобу, а жалобы разбирает человек.',
  order: 'Клиент делает заказ или пишет о нём, а заказы ведёт человек.',
  person: 'Клиент просит позвать человека или позвонить.',
  attachment: 'Клиент прислал вложение, а ассистент читает только текст.',
  unknown:
    'Клиент не спрашивает, а рассказывает о случившемся или даёт указания, поэтому ответит человек.',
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

export const explainChoices = (entries: readonly Entry[]): string =>
  `${entries.length > 1 ? 'Могут' : 'Может'} подойти ${list.format(entries.map(nameOf))}, поэтому ассистент уточняет вопрос.`;

const MAX_LINES = 12;
const MORE_LINES = 'Это не всё. Уточните, пожалуйста, что именно вас интересует.';

function excerptText({ lines }: Excerpt): string {
  const shown = lines
    .slice(0, MAX_LINES)
    .flatMap(({ text, heading }, at) =>
      heading && heading !== lines[at - 1]?.heading ? [heading, text] : [text],
    )
    .map((line) => line.replace(/[,;]$/, ''));
  return [...shown, ...(lines.length > MAX_LINES ? [MORE_LINES] : [])].join('\n');
}

/** A dated record is introduced by its dates, unless its text names the first and the last. */
function paragraphOf(entry: Entry, excerpt?: Excerpt): string {
  const { dates } = entry;
  const body = excerpt ? excerptText(excerpt) : (entry.readWholeBody?.() ?? entry.body);
  if (!dates) return body;
  const named = namedDates(body, dates.from);
  const namesItsDays = named.includes(dates.from) && named.includes(dates.to);
  return namesItsDays ? body : `${spanInWords(dates)}: ${body}`;
}

/** What the customer is sent for these entries: a paragraph each, and no paragraph twice. */
export const storedText = (
  entries: readonly Entry[],
  excerptOf?: (entry: Entry) => Excerpt | undefined,
): string =>
  [...new Set(entries.map((entry) => paragraphOf(entry, excerptOf?.(entry))))].join('\n\n');
