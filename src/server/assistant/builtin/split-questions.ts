import { withoutPleasantries } from './courtesy';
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
