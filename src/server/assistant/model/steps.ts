// The work before and after a request to a model. It reads the Guide and the catalogue, so the
// worker does it. A model only proposes: what it names is looked up, and becomes the same event of
// the dialogue that the built-in reader would raise.
import { quote } from '../builtin/ask-guide';
import { explainAnswer } from '../builtin/builtin.text';
import { inForce, isDated } from '../builtin/dated-records';
import { triage } from '../builtin/triage';
import { answerWith } from '../catalogue/ask-catalogue';
import type { Product } from '../catalogue/catalogue';
import { readGoods } from '../catalogue/goods';
import type { Amendment, Finding, Heard, Situation } from '../dialogue/dialogue.types';
import { hear } from '../dialogue/hear';
import { catalogueAnswer, guideAnswer } from '../dialogue/look-up';
import { takesOrders, verdictOn } from '../dialogue/step';
import { idsOf, type Entry, type Verdict } from '../engine';
import { passesFactGuard } from '../facts/fact-guard';
import { buildPrompt, LONGEST_QUESTION, type Prompt, type PromptSettings } from './prompt';
import { amendmentOf, quantitySaid } from './proposed-order';
import type { Reply } from './reply';
import type { LlmSettings } from './settings';

const EXPLANATION = {
  picked: 'Текст выбрала языковая модель.',
  worded: 'Его сформулировала языковая модель; числа, телефоны и ссылки сверены с источниками.',
  guarded: 'В формулировке модели были сведения не из источников, поэтому взят сохранённый текст.',
  abstained: 'Языковая модель не нашла ответа в записях и примерах.',
  otherDays: 'Языковая модель выбрала временную запись, которая относится к другим дням.',
  products: 'Товары выбрала языковая модель; цены и наличие взяты из каталога.',
  order: 'Заказ разобрала языковая модель; цены, наличие и время сверены с данными магазина.',
};

/** A model that cites more has listed the Guide rather than chosen from it. */
const MAX_SOURCES = 4;

/** Retrieval's candidates, then the rest: a paraphrase may share no word with its answer. */
function entriesByRelevance({ question }: Situation, { candidates }: Heard): Entry[] {
  const newestFirst = inForce(question).all.toReversed();
  const likely = candidates.flatMap((id) => newestFirst.find((entry) => entry.id === id) ?? []);
  return [...likely, ...newestFirst.filter(({ kind }) => kind === 'record'), ...newestFirst];
}

function productsByRelevance({ catalogue, question, synonyms, dialogue }: Situation): Product[] {
  const { order, subject } = dialogue.memory;
  const byIds = (ids: readonly string[] = []): Product[] =>
    ids.flatMap((id) => catalogue.byId(id) ?? []);
  const named = readGoods(catalogue, question.text, subject.goods, synonyms).lines;
  return [
    ...byIds(order?.lines.flatMap(({ item }) => item?.productId ?? [])),
    ...named.flatMap(({ products }) => products),
    ...byIds(order?.lines.flatMap(({ ids }) => ids)),
    ...byIds(subject.goods?.productIds),
    ...catalogue.items.map(({ product }) => product),
  ];
}

/** Consent, a pressed choice, a call for a person and an answer from the shop's data need no model. */
function isOpenToModel({ event, isCertain }: Heard): boolean {
  if (isCertain) return false;
  if (event.type === 'question.answered') return event.answer.subject.last === 'guide';
  return ['question.unclear', 'question.unknown', 'customer.ordered'].includes(event.type);
}

/** Null where the built-in engine decides without a model. */
export function promptFor(situation: Situation, settings: PromptSettings): Prompt | null {
  const { question, dialogue } = situation;
  const { order } = dialogue.memory;
  const sorted = triage(question.text, question.guide);
  const text = sorted.kind === 'question' && !order ? sorted.text : question.text;
  if (text.length > LONGEST_QUESTION) return null;
  const heard = hear(situation);
  if (!isOpenToModel(heard)) return null;

  const [entries, products] = [
    entriesByRelevance(situation, heard),
    productsByRelevance(situation),
  ];
  if (entries.length + products.length === 0) return null;
  const material = { entries, products, order, takesOrders: takesOrders(situation) };
  return buildPrompt({ ...question, text }, material, settings);
}

export interface Answered extends Pick<Prompt, 'shown'> {
  reply: Reply;
  wording: LlmSettings['wording'];
}

/** With no verdict, the reply is of no use. */
export type Judged =
  { verdict: Verdict; fault?: 'fact_guard' } | { verdict?: undefined; fault: 'bad_sources' };

/** Whether the model has named only what it was shown, and what is still there. */
function keepsToShown({ question, catalogue }: Situation, { reply, shown }: Answered): boolean {
  const products = [...reply.products, ...(reply.order?.items ?? []).flatMap(({ ids }) => ids)];
  if (!products.every((id) => shown.products.includes(id) && catalogue.byId(id))) return false;
  if (reply.answer === null) return true;
  const sources = [...new Set(reply.sources)];
  if (sources.length === 0) return products.length > 0 || Boolean(reply.order);
  const exists = (id: string): boolean => question.guide.some((entry) => entry.id === id);
  return (
    sources.length <= MAX_SOURCES && sources.every((id) => shown.entries.includes(id) && exists(id))
  );
}

type Found = Heard<Finding> & { fault?: 'fact_guard' };

const unknown = ({ question }: Situation, explanation: string): Found => ({
  event: { type: 'question.unknown', question: question.text },
  candidates: [],
  explanation,
});

function fromEntries(situation: Situation, { reply, wording }: Answered): Found | null {
  const { question, dialogue } = situation;
  const cited = [...new Set(reply.sources)].flatMap(
    (id) => question.guide.find((entry) => entry.id === id) ?? [],
  );
  if (reply.answer === null || cited.length === 0) return null;

  // Which entry outranks which, and on what day, is not left to the model.
  if (cited.some((entry) => quote([entry], question).answer.length === 0)) {
    return unknown(situation, EXPLANATION.otherDays);
  }
  const stored = quote(cited, question);
  const sent = stored.answer;
  const saying = (text: string, how: string): Found => ({
    event: {
      type: 'question.answered',
      answer: guideAnswer(dialogue.memory.subject, { answer: sent, text }),
    },
    candidates: idsOf(sent),
    explanation: `${explainAnswer(sent)} ${how}`,
  });
  // The guard cannot tell whether a wording has tied a dated figure to the right days.
  const isOverruled = idsOf(sent).join() !== idsOf(cited).join() || sent.some(isDated);
  if (wording === 'stored' || isOverruled) return saying(stored.text, EXPLANATION.picked);
  return passesFactGuard(reply.answer, cited)
    ? saying(reply.answer, EXPLANATION.worded)
    : { ...saying(stored.text, EXPLANATION.guarded), fault: 'fact_guard' };
}

function fromProducts(situation: Situation, { products: ids, quantity }: Reply): Found | null {
  const { catalogue } = situation;
  const products = [...new Set(ids)].flatMap((id) => catalogue.byId(id) ?? []);
  if (products.length === 0) return null;
  const answer = catalogueAnswer(
    answerWith(catalogue, products, quantitySaid(situation, quantity)),
  );
  return {
    event: { type: 'question.answered', answer },
    candidates: [],
    explanation: EXPLANATION.products,
  };
}

export function verdictOnReply(situation: Situation, answered: Answered): Judged {
  if (!keepsToShown(situation, answered)) return { fault: 'bad_sources' };
  const { reply } = answered;
  const own = hear(situation);
  const read: Amendment | undefined = 'amendment' in own.event ? own.event.amendment : undefined;
  const proposed =
    reply.order && takesOrders(situation) ? amendmentOf(situation, reply.order, read) : undefined;
  const amendment = proposed ?? read;

  const found =
    fromEntries(situation, answered) ?? (proposed ? null : fromProducts(situation, reply));
  const isOnlyOrder = !found && (own.event.type === 'customer.ordered' || (proposed && !read));
  if (isOnlyOrder && !proposed) return { verdict: verdictOn(situation, own, 'builtin') };

  const { fault, event, candidates, explanation } =
    found ?? unknown(situation, EXPLANATION.abstained);
  const heard: Heard = {
    candidates: [...new Set([...candidates, ...own.candidates])],
    ...(isOnlyOrder && proposed
      ? { event: { type: 'customer.ordered', amendment: proposed }, explanation: EXPLANATION.order }
      : { event: { ...event, amendment }, explanation }),
  };
  return { verdict: verdictOn(situation, heard, 'model'), fault };
}
