// The whole dialogue in shops with a catalogue: questions about goods, orders, and conversations.
import { z } from 'zod';
import { aLocalShop, daily, type Say } from './local-shop';
import { percent } from './measures';
import { placeOrder, scriptedOrder } from './orders';
import { readProducts, readQuestions, scoreSelling } from './selling';
import { linesOf, readSet } from './sets';

export const TUNED_SHOPS = [
  'florist',
  'repairs',
  'cakes',
  'pets',
  'autoparts',
  'coffee',
  'farm',
  'toys',
  'sports',
];
/** Reading these sets, or changing the engine for their sake, makes them tuned. */
export const UNSEEN_SHOPS = ['hardware', 'cosmetics'];

const openShop = (set: string): (() => Say) =>
  aLocalShop({
    guide: readSet(set).guide,
    products: readProducts(set),
    settings: { hours: daily('09:00', '21:00'), delivery: { price: 300 } },
  });

export async function measureShop(set: string) {
  const [products, talk] = [readProducts(set), openShop(set)];
  const questions = await scoreSelling(products, readQuestions(set), async (turns) => {
    const say = talk();
    for (const text of turns.slice(0, -1)) await say(text);
    const { text, products = [], verdict } = await say(turns.at(-1)!);
    return { text, products, isWaiting: verdict.kind === 'handoff' };
  });
  const orders = [];
  for (const script of linesOf(set, 'orders.jsonl', scriptedOrder)) {
    orders.push(await placeOrder(talk(), script, products));
  }
  return { ...questions, orders };
}

export async function benchAssistantSelling(): Promise<void> {
  const rows: Record<string, object> = {};
  for (const set of [...UNSEEN_SHOPS, ...TUNED_SHOPS]) {
    const { precision, answered, heldBack, orders } = await measureShop(set);
    const ended = (how: string) =>
      percent([orders.filter((one) => one === how).length, orders.length]);
    rows[UNSEEN_SHOPS.includes(set) ? set : `${set} (tuned)`] = {
      'products right': percent(precision),
      answered: percent(answered),
      'held back': percent(heldBack),
      'orders right': ended('right'),
      'orders wrong': ended('wrong'),
    };
  }
  console.table(rows);
}

const conversation = z.object({ turns: z.array(z.string()), wanted: z.string() });

/** Prints transcripts, for a reader to hold against each conversation's `wanted`. */
export async function benchAssistantConversations(sets = UNSEEN_SHOPS): Promise<void> {
  for (const set of sets) {
    const talk = openShop(set);
    for (const [at, { turns, wanted }] of linesOf(
      set,
      'conversations.jsonl',
      conversation,
    ).entries()) {
      console.log(`\n${set} ${at + 1}. ${wanted}`);
      const say = talk();
      for (const text of turns) {
        const { text: reply, choices = [], verdict } = await say(text);
        const pressed = choices.map((label) => ` [${label}]`).join('');
        console.log(`> ${text}\n  (${verdict.kind}) ${reply.replaceAll('\n', '\n    ')}${pressed}`);
      }
    }
  }
}
