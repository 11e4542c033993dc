// Which of the shop's three sources answers a question. Data outranks prose: the settings and the
// catalogue speak first where they account for the whole question, and the Guide has the rest.
import { askGuide, quote } from '../builtin/ask-guide';
import { datedReplacing } from '../builtin/dated-records';
import { phrases, plainWords } from '../builtin/phrases';
import { askCatalogue, namesGoods, type CatalogueAnswer } from '../catalogue/ask-catalogue';
import { overviewOf } from '../catalogue/catalogue.text';
import { CONCEDES } from '../catalogue/grammar';
import { askSettings } from '../details/ask-settings';
import { OPENS_QUESTION } from '../details/reading';
import { idsOf, type Entry } from '../engine';
import { labelOf } from './choices';
import { EXPLANATION } from './dialogue.text';
import type { Answer, Finding, Heard, Situation } from './dialogue.types';
import type { Subject } from './memory';

const MAX_PARTS = 4;
/** In words. */
const LONGEST_GENERAL_QUESTION = 7;
/** «По 170 отдадите?» A price that the customer names is for a person to take or leave. */
const BARGAINS = phrases(
  `(по|за) (\\d+|[^ ]+ ты[сщ]*) (?!мин|час|дн|ден)([^ ]+ ){0,3}${CONCEDES}|(?!сдела|прода)${CONCEDES} ~ \\d+`,
);
export const bargains = (text: string): boolean => BARGAINS.test(plainWords(text));
const ASKS_RANGE = phrases(
  '^([^ ]+ ){0,3}(каталог|прайс( лист)?|ассортимент|что (у вас )?(есть|продаете))( у вас| есть| можно| пожалуйста)?$',
);
const BETWEEN_QUESTIONS = new RegExp(`(?<=[?\\n])|,? (?:и|а ещ[её]) (?=${OPENS_QUESTION})`, 'iu');

type Found = Heard<Finding>;

const answered = (answer: Answer, explanation: string, candidates = answer.sources): Found => ({
  event: { type: 'question.answered', answer },
  candidates,
  explanation,
});

export function guideAnswer(subject: Subject, found: { answer: Entry[]; text: string }): Answer {
  const entries = idsOf(found.answer);
  const next: Subject = { ...subject, last: 'guide', entries, quantity: null };
  return { text: found.text, sources: entries, products: [], subject: next };
}

function fromSettings(
  { shop, now, question }: Situation,
  text: string,
  subject: Subject,
): Found | null {
  const previous = subject.last === 'hours' || subject.last === 'delivery' ? subject.last : null;
  const found = askSettings(text, shop, now, previous);
  if (!found?.isWhole) return null;
  const next: Subject = { ...subject, last: found.topic, entries: [], quantity: null };
  const dated = datedReplacing(question, `settings:${found.topic}`, found.days);
  if (dated.length === 0) {
    const answer = { text: found.text, sources: [], products: [], subject: next };
    return answered(answer, EXPLANATION[found.topic]);
  }
  const quoted = guideAnswer(subject, quote(dated, { ...question, text }));
  return answered({ ...quoted, subject: next }, EXPLANATION.dated);
}

export function catalogueAnswer({
  text,
  quantity,
  products,
  subject: goods,
}: CatalogueAnswer): Answer {
  const subject: Subject = { last: 'goods', entries: [], goods, quantity };
  return { text, sources: [], products: idsOf(products), subject };
}

const fromCatalogue = (found: CatalogueAnswer): Found =>
  answered(catalogueAnswer(found), found.explanation);

const isSure = (found: CatalogueAnswer | null): found is CatalogueAnswer =>
  found?.kind === 'found' && found.isWhole;

function lookUpOne(situation: Situation, text: string, subject: Subject): Found {
  const { catalogue, synonyms, question } = situation;
  const settings = fromSettings(situation, text, subject);
  if (settings) return settings;

  if (bargains(text)) {
    return {
      event: { type: 'question.unknown', question: text },
      candidates: [],
      explanation: EXPLANATION.bargain,
    };
  }

  const isOnGoods = subject.last === 'goods';
  const goods = askCatalogue(catalogue, text, isOnGoods ? subject.goods : null, synonyms);
  const guide = askGuide({ ...question, text }, subject.entries, synonyms);
  // A dated record is the owner's latest word on its days.
  if (isSure(goods) && !guide.answer.some(({ dates }) => dates)) return fromCatalogue(goods);

  const grounds = { candidates: idsOf(guide.candidates), explanation: guide.explanation };
  if (guide.answer.length > 0) {
    return answered(guideAnswer(subject, guide), guide.explanation, grounds.candidates);
  }
  if (!isOnGoods && subject.goods) {
    const earlier = askCatalogue(catalogue, text, subject.goods, synonyms);
    if (isSure(earlier)) return fromCatalogue(earlier);
  }
  if (catalogue.items.length > 0 && ASKS_RANGE.test(plainWords(text))) {
    const overview = overviewOf(catalogue.items.map(({ product }) => product));
    const next: Subject = { last: 'goods', entries: [], goods: null, quantity: null };
    return answered(
      { text: overview, sources: [], products: [], subject: next },
      EXPLANATION.overview,
    );
  }
  const isAbsent = goods?.kind === 'absent' && goods.isWhole;
  // A longer story about particular goods is not helped by the Guide's headings.
  const isParticular =
    text.split(/\s+/).length > LONGEST_GENERAL_QUESTION &&
    (goods !== null || namesGoods(catalogue, text, synonyms));
  if (guide.choices.length > 0 && !isParticular && !isAbsent) {
    const options = guide.choices.map(({ id, subject }) => ({ id, label: labelOf(subject) }));
    return {
      ...grounds,
      event: { type: 'question.unclear', clarification: { question: text, options } },
    };
  }
  const remark = isAbsent ? goods.text : undefined;
  return { ...grounds, event: { type: 'question.unknown', question: text, remark } };
}

const unique = (values: string[]): string[] => [...new Set(values)];

/** «Почём розы и сколько доставка?» Each part takes its subject from the one before. */
function lookUpEach(situation: Situation, text: string, subject: Subject): Found | null {
  const parts = text.split(BETWEEN_QUESTIONS).filter((part) => /\p{L}/u.test(part));
  if (parts.length < 2 || parts.length > MAX_PARTS) return null;
  const answers: (Answer & Pick<Found, 'explanation'>)[] = [];
  for (const part of parts) {
    const { event, explanation } = lookUpOne(situation, part, answers.at(-1)?.subject ?? subject);
    if (event.type !== 'question.answered') return null;
    answers.push({ ...event.answer, explanation });
  }
  // The Guide has its own way with several questions, and with a day named in one of them.
  if (answers.every(({ subject }) => subject.last === 'guide')) return null;
  const texts = unique(answers.map(({ text }) => text));
  const answer = {
    text: texts
      .filter((one) => !texts.some((other) => other !== one && other.includes(one)))
      .join('\n\n'),
    sources: unique(answers.flatMap(({ sources }) => sources)),
    products: unique(answers.flatMap(({ products }) => products)),
    subject: answers.at(-1)!.subject,
  };
  return answered(answer, unique(answers.map(({ explanation }) => explanation)).join(' '));
}

export const lookUp = (situation: Situation, text: string, subject: Subject): Found =>
  lookUpEach(situation, text, subject) ?? lookUpOne(situation, text, subject);
