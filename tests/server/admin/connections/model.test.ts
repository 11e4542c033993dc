import type { FakeReply } from '../../../support/messengers/fake-base';
import { bodyOf, expectFailure } from '../../../support/server/test-server';
import { aModel, aShop, completion, expectRefusal, MODEL_KEY } from './shop';

jest.setTimeout(60_000);

const CHECK = '/connections/model/check';

test('the assistant asks a model from the moment it is connected until it is disconnected', async () => {
  const [shop, model] = await Promise.all([aShop([]), aModel()]);
  await shop.call('POST', '/knowledge', { id: 'delivery', title: 'Доставка', content: '350 ₽.' });
  const engine = async () =>
    (await shop.call('POST', '/assistant/preview', { text: 'Сколько стоит доставка?' })).json()
      .engine;

  const baseUrl = `${model.fields.baseUrl}/chat/completions`;
  expect(await shop.connect('model', { ...model.fields, baseUrl })).toMatchObject({
    state: 'connected',
    title: 'small',
    source: 'page',
    options: { baseUrl: model.fields.baseUrl, hasKey: true, wording: 'stored' },
  });
  expect(await engine()).toBe('model');
  expect(await bodyOf(shop.call('POST', CHECK))).toMatchObject({ answer: '350 рублей.' });
  await shop.restart();
  expect(await engine()).toBe('model');
  await shop.call('DELETE', '/connections/model');
  expect(await engine()).toBe('builtin');
});

test('each failure has its own cure, and none repeats what the service said', async () => {
  const [shop, model] = await Promise.all([aShop([]), aModel()]);
  const json = { error: { message: `Incorrect API key: ${MODEL_KEY}` } };
  const failures: [FakeReply, string, string][] = [
    [{ status: 401, json }, 'token', 'не принял ключ'],
    [{ status: 402, json }, 'rights', 'деньги'],
    [{ status: 403, json }, 'rights', 'в вашей стране'],
    [{ status: 404, json }, 'field', 'не нашёл такую модель'],
    [{ status: 400, json }, 'field', 'код 400'],
    [{ status: 429, json }, 'other', 'подождать'],
    [{ status: 503, json }, 'unreachable', 'код 503'],
    [{ json }, 'other', 'ответил ошибкой'],
    [{ bytes: Buffer.from('<html>') }, 'field', 'не языковая модель'],
  ];
  await shop.connect('model', model.fields);
  for (const [reply, reason, words] of failures) {
    model.next.reply = reply;
    expectRefusal(await shop.put('model', { model: 'large' }), reason, words);
    expectRefusal(await shop.call('POST', CHECK), reason, words);
  }
  model.next.reply = completion('Привет!');
  expectRefusal(await shop.call('POST', CHECK), 'other', 'не в том виде');
  model.next.reply = completion('{"answer":null}');
  expectRefusal(await shop.call('POST', CHECK), 'other', 'не нашла ответа');
  model.next.reply = completion(`{"answer":"Ваш ключ ${MODEL_KEY}"}`);
  expect(await bodyOf(shop.call('POST', CHECK))).toMatchObject({ answer: 'Ваш ключ …' });
  model.next.reply = { hang: true };
  expectRefusal(await shop.put('model', { timeoutMs: 100 }), 'unreachable', 'вовремя');
  model.setOutage('closed');
  expectRefusal(await shop.call('POST', CHECK), 'unreachable', 'запущена ли');
  expect(await shop.find('model')).toMatchObject({
    title: 'small',
    options: { timeoutMs: 10_000 },
  });
});

test('the stored key serves another option, but never another address', async () => {
  const [shop, model, other] = await Promise.all([aShop([]), aModel(), aModel()]);
  await shop.connect('model', model.fields);
  await shop.connect('model', { model: 'large', wording: 'model' });
  expect(model.keys).toEqual([`Bearer ${MODEL_KEY}`, `Bearer ${MODEL_KEY}`]);

  const { baseUrl } = other.fields;
  const accepting = other.next.reply;
  other.next.reply = { status: 401 };
  expectRefusal(await shop.put('model', { baseUrl }), 'token', 'нужен ключ');
  other.next.reply = accepting;
  expect((await shop.connect('model', { baseUrl })).options).toMatchObject({ hasKey: false });
  await shop.call('POST', CHECK);
  expect(other.keys).toEqual([undefined, undefined, undefined]);
});

test('the environment locks one option, or the whole model', async () => {
  const [shop, model] = await Promise.all([aShop([], { LLM_TIMEOUT_MS: '30000' }), aModel()]);
  expect(await shop.connect('model', model.fields)).toMatchObject({
    locked: ['timeoutMs'],
    options: { timeoutMs: 30_000 },
  });
  expectFailure(await shop.put('model', { timeoutMs: 5_000 }), 409, 'setting_locked');

  await shop.restart({ LLM_BASE_URL: model.fields.baseUrl, LLM_MODEL: 'theirs' });
  expect(await shop.find('model')).toMatchObject({ source: 'environment', title: 'theirs' });
  expectFailure(await shop.put('model', model.fields), 409, 'setting_locked');
  await bodyOf(shop.call('POST', CHECK));
  expect(model.keys.at(-1)).toBeUndefined();
});
