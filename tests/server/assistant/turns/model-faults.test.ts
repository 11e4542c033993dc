import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ABOUT_DELIVERY, anAssistantShop, DELIVERY } from '../../../support/server/assistant-shop';
import { afterTest } from '../../../support/server/cleanup';

const JSON_TYPE = { 'content-type': 'application/json' };
const nonsense = JSON.stringify({ choices: [{ message: { content: 'Скидка 90%!' } }] });

test.each<[string, (response: ServerResponse) => unknown]>([
  ['hangs', () => undefined],
  ['fails', (response) => response.writeHead(500).end()],
  ['returns nonsense', (response) => response.writeHead(200, JSON_TYPE).end(nonsense)],
])('when the model %s, the customer gets the built-in answer', async (_how, respond) => {
  const model = createServer((_request, response) => respond(response)).listen(0, '127.0.0.1');
  await once(model, 'listening');
  afterTest(() => model.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
  const { server, asks } = await anAssistantShop({
    llm: { baseUrl, model: 'any', apiKey: null, provider: null, wording: 'model', timeoutMs: 200 },
  });
  const customer = await asks(ABOUT_DELIVERY);

  expect(await customer.heard()).toEqual([DELIVERY]);
  expect(server.log).toEqual([expect.stringContaining('Assistant fault')]);
});

test('a model can be set and unset while the server runs', async () => {
  const content = JSON.stringify({ answer: DELIVERY, sources: ['delivery'] });
  const model = createServer((_request, response) =>
    response
      .writeHead(200, JSON_TYPE)
      .end(JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }] })),
  ).listen(0, '127.0.0.1');
  await once(model, 'listening');
  afterTest(() => model.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
  const { server } = await anAssistantShop();
  const { engines } = server.app.running;
  const whoAnswers = async () =>
    (await server.post('/api/assistant/preview', { text: ABOUT_DELIVERY })).json().engine;

  engines.setModel({
    baseUrl,
    model: 'any',
    apiKey: null,
    provider: null,
    wording: 'stored',
    timeoutMs: 20_000,
  });
  expect(await whoAnswers()).toBe('model');
  engines.setModel(null);
  expect(await whoAnswers()).toBe('builtin');
});
