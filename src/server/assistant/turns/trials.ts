// «Проверить ассистента»: conversations that are kept in memory only, and store nothing.
import type { WirePreview } from '../../../contract/assistant';
import type { ShopSettings } from '../../../contract/shop-settings';
import { NEW_DIALOGUE } from '../dialogue/step';
import type { Reply, Verdict } from '../engine';
import { EARLIER_LENGTH, EARLIER_TURNS } from './burst';
import type { Engines, Trial } from './engines';
import { replyFor } from './wording';

/** The one that was continued longest ago is forgotten first. */
const MAX_TRIALS = 100;

function toWirePreview(verdict: Verdict, reply: Reply): WirePreview {
  const { engine, candidates, explanation } = verdict;
  const { text, products = [], choices = [], asks = null } = reply;
  const reason =
    verdict.kind === 'handoff' ? verdict.reason : verdict.kind === 'order' ? 'order' : null;
  return {
    ...{ engine, candidates, explanation, text, products, choices, asks, reason },
    decision: reason ? 'handoff' : 'answer',
    sources: verdict.kind === 'answer' ? verdict.sources : [],
    gathered: verdict.kind === 'handoff' ? verdict.gathered : undefined,
    tookOrder: verdict.kind === 'order',
  };
}

interface Turn {
  text: string;
  /** Without one, the text stands alone. */
  key: string | undefined;
  shop: ShopSettings;
  now: number;
}

export function createTrials(
  engines: Engines,
): (turn: Turn, signal: AbortSignal) => Promise<WirePreview> {
  const trials = new Map<string | undefined, Omit<Trial, 'text'>>();

  return async ({ text, key, shop, now }, signal) => {
    const { earlier, dialogue } = trials.get(key) ?? { earlier: [], dialogue: NEW_DIALOGUE };
    const verdict = await engines.preview({ text, earlier, dialogue }, signal);
    const reply = replyFor(shop, verdict, now);
    if (key !== undefined && !signal.aborted) {
      const said = [
        { author: 'customer', content: text.slice(0, EARLIER_LENGTH) },
        { author: 'assistant', content: reply.text.slice(0, EARLIER_LENGTH) },
      ] as const;
      trials.delete(key);
      trials.set(key, {
        earlier: [...earlier, ...said].slice(-EARLIER_TURNS),
        dialogue: verdict.dialogue ?? dialogue,
      });
      if (trials.size > MAX_TRIALS) trials.delete(trials.keys().next().value);
    }
    return toWirePreview(verdict, reply);
  };
}
