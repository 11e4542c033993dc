// The assistant's whole dialogue over a Guide and a catalogue in memory, with no database or thread.
import { WEEKDAYS, type ShopSettings } from '../../../src/contract/shop-settings';
import { catalogueOf, type Product } from '../../../src/server/assistant/catalogue/catalogue';
import { NEW_DIALOGUE } from '../../../src/server/assistant/dialogue/step';
import type { Entry, Inquiry, Reply, Verdict } from '../../../src/server/assistant/engine';
import { createModelEngine } from '../../../src/server/assistant/model/model-engine';
import type { LlmSettings } from '../../../src/server/assistant/model/settings';
import { tasksOver } from '../../../src/server/assistant/tasks';
import type { Think } from '../../../src/server/assistant/thinker';
import { replyFor } from '../../../src/server/assistant/turns/wording';
import { DEFAULTS, shopDay } from '../../../src/server/shop/settings/store';

/** A Wednesday, at noon in Moscow. */
export const NOW = Date.parse('2026-10-14T12:00:00+03:00');

export const daily = (from: string, to: string) =>
  Object.fromEntries(WEEKDAYS.map((day) => [day, { from, to }])) as ShopSettings['hours'];

export interface ShopData {
  guide?: readonly Entry[];
  products?: readonly Product[];
  settings?: Partial<ShopSettings>;
  model?: { settings: LlmSettings; onFault: (code: string) => void };
  now?: number;
}

/** The verdict, and what the customer is sent for it. */
export type Turn = Reply & { verdict: Verdict };
export type Say = (text: string, signal?: AbortSignal) => Promise<Turn>;

/** Each call of the result begins a customer's conversation. */
export function aLocalShop(data: ShopData): (earlier?: Inquiry['turns']) => Say {
  const { guide = [], products = [], model, now = NOW } = data;
  const shop = { ...DEFAULTS, ...data.settings };
  const catalogue = catalogueOf(products);
  const tasks = tasksOver(
    () => ({ all: guide, own: guide }),
    () => ({ all: catalogue, own: catalogue }),
  );
  const scope = {
    now,
    today: shopDay(shop, now),
    withSamples: false,
    synonyms: shop.synonyms,
    shop,
  };
  tasks.prepare({ ...scope, stamp: '', revision: 0 });
  const think: Think = async (task, input) => tasks[task](input as never) as never;
  const engine = model && createModelEngine(model.settings, think, model.onFault);

  return (turns = []) => {
    let dialogue = NEW_DIALOGUE;
    return async (text, signal = new AbortController().signal) => {
      const inquiry = { ...scope, text, turns, dialogue, phone: null };
      const verdict = engine ? await engine.decide(inquiry, signal) : tasks.decide(inquiry);
      const reply = replyFor(shop, verdict, now);
      // As it is stored.
      dialogue = JSON.parse(JSON.stringify(verdict.dialogue ?? dialogue));
      turns = [
        ...turns,
        { author: 'customer', content: text },
        { author: 'assistant', content: reply.text },
      ];
      return { ...reply, verdict };
    };
  };
}
