import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import fc from 'fast-check';
import { storedText } from '../../src/server/assistant/builtin/builtin.text';
import { passesFactGuard } from '../../src/server/assistant/facts/fact-guard';
import { aModelEngine, builtinEngine } from '../bench/assistant/engines';
import { anExample, aRecord } from '../server/assistant/entries';
import { afterTest } from '../support/server/cleanup';
import { jsonLike, LONE_SURROGATE, oddText, runs, shopTalk, toJson } from './arbitraries';

const guide = [
  aRecord('1', 'Доставка', 'Доставка стоит 350 рублей.'),
  anExample('2', 'Можно оплатить картой?', 'Да, картой по ссылке.'),
];
const question = { text: 'Сколько стоит доставка?', turns: [], today: '2027-03-08', guide };
const { signal } = new AbortController();

const completion = (content: string) => ({
  choices: [{ finish_reason: 'stop', message: { content } }],
});
const reply = (answer: string | null) => ({ answer, sources: ['1', 2] });

const bodies = fc.oneof(
  jsonLike(completion(toJson(reply('Привезём за 350 ₽.')))),
  fc
    .oneof(
      jsonLike(reply('Привезём за 350 ₽.'), reply(null)),
      fc.oneof(shopTalk, oddText).map((answer) => toJson(reply(answer))),
    )
    .map((content) => toJson(completion(content))),
);

async function aModel(wording: 'stored' | 'model') {
  let body = '';
  const provider = createServer((_request, response) => {
    response.setHeader('content-type', 'application/json').end(body);
  }).listen(0, '127.0.0.1');
  await once(provider, 'listening');
  afterTest(() => provider.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(provider.address() as AddressInfo).port}/v1`;
  const settings = { baseUrl, model: 'm', apiKey: null, provider: null, timeoutMs: 20_000 };
  const faults: string[] = [];
  const engine = aModelEngine({ ...settings, wording }, (code) => {
    faults.push(code);
  });
  return async (next: string) => {
    body = next;
    return { ...(await engine.decide(question, signal)), faults: faults.splice(0) };
  };
}

test.each(['stored', 'model'] as const)('no output gets past the %s wording', async (wording) => {
  const decide = await aModel(wording);
  const fallback = await builtinEngine.decide(question, signal);
  await fc.assert(
    fc.asyncProperty(bodies, async (body) => {
      const { faults, ...verdict } = await decide(body);

      expect(faults).not.toContain('internal');
      if (verdict.engine === 'builtin') {
        expect(verdict).toEqual({ ...fallback, explanation: expect.any(String) });
      } else if (verdict.kind === 'answer') {
        const cited = verdict.sources.map((id) => guide.find((entry) => entry.id === id)!);
        const mayBeWorded = wording === 'model' && passesFactGuard(verdict.text, cited);
        if (!mayBeWorded) expect(verdict.text).toBe(storedText(cited));
        expect(verdict.text).toMatch(/[^\s\p{Cf}\p{M}]/u);
        expect(verdict.text).not.toMatch(LONE_SURROGATE);
        expect(verdict.text).not.toMatch(/(?![\r\n\t])\p{Cc}/u);
      } else {
        expect(verdict.kind).toBe('handoff');
      }
    }),
    runs(150),
  );
});
