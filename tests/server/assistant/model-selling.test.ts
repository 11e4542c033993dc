import { LLMock } from '@copilotkit/aimock';
import { aFlorist, PRODUCTS, WHOLE_ORDER } from './dialogue/florist';

const mock = new LLMock({ port: 0, host: '127.0.0.1' });
beforeAll(() => mock.start());
afterAll(() => mock.stop());
afterEach(() => void mock.reset());

function aConversation(more = {}, products = PRODUCTS) {
  const faults: string[] = [];
  const settings = {
    ...{
      baseUrl: `${mock.url}/v1`,
      model: 'small',
      apiKey: null,
      provider: null,
      timeoutMs: 20_000,
    },
    wording: 'model' as const,
    ...more,
  };
  const say = aFlorist({ products, model: { settings, onFault: (code) => faults.push(code) } })();
  return async (text: string, proposal: object = {}) => {
    mock.reset();
    mock.onMessage(/./, { content: JSON.stringify({ answer: null, sources: [], ...proposal }) });
    const turn = await say(text);
    return { ...turn, text: turn.text.replaceAll('\u00a0', ' '), faults };
  };
}

const sent = () =>
  (mock.getLastRequest()?.body as { messages: { content: string }[] }).messages.map(
    ({ content }) => content,
  );
const OBLIQUE = 'у вас найдётся 7 цветочков цвета снега?';

test('the model names the products, and code the prices and the sum', async () => {
  const reply = await aConversation()(OBLIQUE, {
    answer: 'Всего 10 рублей!',
    products: [3],
    quantity: 7,
  });

  expect(reply).toMatchObject({ products: ['3'], text: expect.stringContaining('1 680 ₽') });
  expect(reply.text).not.toContain('10 рублей');
  expect(sent()[0]).not.toContain('240');
});

test('a product that it was not shown is a fault', async () => {
  const reply = await aConversation()(OBLIQUE, { products: ['99'] });

  expect(reply).toMatchObject({ faults: ['bad_sources'], verdict: { engine: 'builtin' } });
});

test('its order is read back, and stored on a «да» that it never sees', async () => {
  const say = aConversation();
  const order = {
    items: [{ ids: ['3'], quantity: 7 }],
    ...{ method: 'pickup', day: '2026-10-16', from: '13:00', phone: '89005551122' },
  };
  const summary = await say(
    'отложите 7 белоснежных, заскочу под конец недели в обед, 89005551122',
    { order },
  );
  expect(summary).toMatchObject({
    asks: 'confirm',
    text: expect.stringContaining('Итого: 1 680 ₽'),
  });

  expect((await say('да')).verdict).toMatchObject({
    kind: 'order',
    order: { day: '2026-10-16', from: '13:00' },
  });
  expect(mock.getRequests()).toEqual([]);
});

test.each([
  ['an invented phone', { phone: '89990000000' }, 'Телефон: +7 900 555-11-22'],
  ['an invented address', { address: 'Тверская 1' }, 'Адрес: ул. Ленина 5'],
  ['an invented quantity', { items: [{ ids: ['3'], quantity: 99 }] }, '× 15'],
  ['a day that is none', { day: '2026-13-45' }, '15 октября'],
  ['a time when the shop is closed', { from: '23:30' }, 'работаем с 9:00 до 21:00'],
  ['goods that are out of stock', { items: [{ ids: ['4'], quantity: 15 }] }, 'нет в наличии'],
])('%s does not get into the order', async (_, order, part) => {
  expect((await aConversation()(WHOLE_ORDER, { order })).text).toContain(part);
});

test('it sees the order so far, and the built-in reading stands where it proposes nothing', async () => {
  const say = aConversation();
  await say('хочу 15 белых роз');

  expect((await say('заберу сама')).asks).toBe('when');
  expect(JSON.parse(sent()[1]!).order).toMatchObject({
    items: [{ ids: ['3'], quantity: 15 }],
    missing: 'method',
  });
});

test('a larger context shows it more of the catalogue', async () => {
  const products = Array.from({ length: 500 }, (_, at) => ({
    ...PRODUCTS[0]!,
    id: String(at),
    name: `Ваза № ${at}`,
  }));
  const shown = async (contextTokens: number) => {
    await aConversation({ contextTokens }, products)(OBLIQUE);
    return sent()[0]!.split('Ваза').length - 1;
  };

  expect(await shown(4096)).toBeLessThan(100);
  expect(await shown(64_000)).toBe(500);
});
