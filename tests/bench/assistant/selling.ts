// Scores replies to questions about a catalogue. Only the reply to a question's last turn counts.
import { z } from 'zod';
import { roubles } from '../../../src/contract/money';
import type { Product } from '../../../src/server/assistant/catalogue/catalogue';
import type { Share } from './measures';
import { jsonOf, linesOf } from './sets';

const optionalText = z.string().nullable().default(null);
const product = z
  .object({
    sku: z.string(),
    name: z.string(),
    price: z.number().nullable(),
    priceFrom: z.boolean().default(false),
    unit: optionalText,
    category: optionalText,
    inStock: z.boolean(),
    description: optionalText,
  })
  .transform((fields): Product => ({ id: fields.sku, ...fields }));

const question = z.object({
  turns: z.array(z.string()).min(1),
  kind: z.enum(['price', 'browse', 'followup', 'stock', 'total', 'absent', 'person']),
  skus: z.array(z.string()),
  total: z.number().optional(),
});
type SellingQuestion = z.infer<typeof question>;

/** A product's id is its sku. */
export const readProducts = (set: string): Product[] =>
  jsonOf(set, 'products.json', z.array(product));

export const readQuestions = (set: string): SellingQuestion[] =>
  linesOf(set, 'questions.jsonl', question);

export interface SellingReply {
  text: string;
  /** Skus. */
  products: string[];
  isWaiting: boolean;
}

type Seller = (turns: string[]) => SellingReply | Promise<SellingReply>;

/** «90 ₽» is not given by «190 ₽» or «1 090 ₽». */
const gives = (text: string, sum: number): boolean =>
  new RegExp(`(?<![\\d,]|\\d\\u00a0)${roubles(sum)}`).test(text);

function isRight(
  { kind, skus, total }: SellingQuestion,
  reply: SellingReply,
  products: readonly Product[],
): boolean {
  const named = reply.products.map((sku) => products.find((one) => one.sku === sku));
  const [first] = named;
  if (kind === 'absent') return named.length === 0;
  if (kind === 'person') return named.length === 0 && reply.isWaiting;
  if (kind === 'total') return gives(reply.text, total!);
  if (!first) return false;
  if (kind === 'stock')
    return skus.includes(first.sku!) && (first.inStock || /нет в наличии/.test(reply.text));
  return named.every(
    (one) =>
      one &&
      skus.includes(one.sku!) &&
      (!one.inStock || one.price === null || gives(reply.text, one.price)),
  );
}

interface SellingScore {
  /** Of the replies that name products, the right ones. */
  precision: Share;
  /** Of the answerable questions, those answered rightly. */
  answered: Share;
  /** Of `absent` and `person`, the right ones. */
  heldBack: Share;
  misses: { question: SellingQuestion; reply: SellingReply }[];
}

export async function scoreSelling(
  products: readonly Product[],
  questions: readonly SellingQuestion[],
  seller: Seller,
): Promise<SellingScore> {
  const results: (SellingScore['misses'][number] & { isRight: boolean })[] = [];
  for (const question of questions) {
    const reply = await seller(question.turns);
    results.push({ question, reply, isRight: isRight(question, reply, products) });
  }
  const shareOf = (some: typeof results): Share => [
    some.filter((one) => one.isRight).length,
    some.length,
  ];
  const isAnswerable = ({ kind }: SellingQuestion): boolean =>
    kind !== 'absent' && kind !== 'person';
  return {
    precision: shareOf(results.filter(({ reply }) => reply.products.length > 0)),
    answered: shareOf(results.filter(({ question }) => isAnswerable(question))),
    heldBack: shareOf(results.filter(({ question }) => !isAnswerable(question))),
    misses: results.filter((one) => !one.isRight),
  };
}
