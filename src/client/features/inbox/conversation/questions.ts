// Which of a customer's words an operator's reply answers, for «Сохранить как пример».
import type { Message } from '../../../model/message';

const MAX_QUESTION_LINES = 3;

/** A greeting and nothing else but a name: «Добрый день, Анна!». */
const GREETING =
  /^(?:\p{Lu}\p{Ll}+, )?(?:[Зз]дравствуй|[Пп]ривет|[Дд]обр\p{Ll}+ (?:день|утро|вечер))\p{Ll}*(?:,? \p{Lu}\p{Ll}{2,}){0,2}[^\p{L}\d]*$/u;

/** The result takes a chat's messages oldest first, and is null for all but an operator's replies. */
export function followQuestions(): (message: Message) => string | null {
  /** What the assistant has left to a person, and what it has yet to deal with. */
  let left: string[] = [];
  let latest: string[] = [];
  let offered: readonly string[] = [];
  /** What the operator's latest run of messages answers. Any of them may be the real reply. */
  let question: string | null = null;

  return ({ author, content, sources, products, choices = [], asks, forwarded, external }) => {
    if (external === 'automatic') return null;
    if (author !== 'operator') question = null;
    if (author === 'customer') {
      if (content !== '' && !forwarded && !offered.includes(content)) latest.push(content);
    } else if (author === 'assistant') {
      offered = choices;
      if (asks === 'choice') return null;
      // Every answer has `products`, if only none. A greeting or a hand-off answers nothing.
      if (sources.length === 0 && !products) left = [...left, ...latest].slice(-MAX_QUESTION_LINES);
      latest = [];
    } else if (author === 'operator') {
      if (GREETING.test(content)) return null;
      question = [...left, ...latest].slice(-MAX_QUESTION_LINES).join('\n') || question;
      [left, latest] = [[], []];
    }
    return question;
  };
}
