import { buffer } from 'node:stream/consumers';
import type { Messenger } from '../../../src/server/channels/messenger';
import { randomIdOf } from '../../../src/server/channels/vk/send';
import { createVk } from '../../../src/server/channels/vk/vk';
import { startFakeVk, type FakeVk } from '../../support/messengers/fake-vk';
import { aPhotoOf } from '../../support/messengers/fake-messenger';

const { signal } = new AbortController();
const vera = { id: 1, name: 'Вера' };
const reply = { customerId: '300001', key: 'k', text: 'Есть' };

let fake: FakeVk;
let vk: Messenger;
beforeEach(async () => {
  fake = await startFakeVk();
  vk = createVk({ token: fake.token, apiRoot: fake.env.VK_API_ROOT!, groupId: '2024' });
  await vk.open(signal);
});
afterEach(() => fake.close());

const poll = (cursor: string | null = null) => vk.poll!(cursor, signal, 25);
const say = (text: string) => fake.write(vera, { kind: 'text', text });
const count = (method: string) => fake.calls.filter((it) => it === method).length;
const anEvent = (fields = {}) => ({
  type: 'message_new',
  object: { message: { from_id: 7, peer_id: 7, conversation_message_id: 1, date: 1, ...fields } },
});

test('turns the events on, once', async () => {
  await vk.open(signal);
  expect(fake.settings).toMatchObject({ enabled: '1', message_new: '1', message_edit: '1' });
  expect(count('groups.setLongPollSettings')).toBe(1);
});

test('says which right the token lacks', async () => {
  fake.settings.message_edit = '0';
  fake.failMethod('groups.setLongPollSettings', 15);
  await expect(vk.open(signal)).rejects.toThrow('доступом к управлению');
});

test.each([
  [1, ['после']],
  [2, ['до', 'после']],
  [3, ['после']],
] as const)('carries on after failed: %i', async (code, texts) => {
  say('до');
  fake.failPoll(code);
  const { cursor, updates } = await poll('0');
  expect(updates).toEqual(code === 2 ? [] : [{ kind: 'gap', cause: 'lost' }]);
  say('после');
  expect((await poll(cursor)).updates).toMatchObject(texts.map((text) => ({ text })));
});

test('does without a name while the lookup fails, then remembers it', async () => {
  say('Привет');
  const name = async () => (await poll()).updates.map((it) => 'from' in it && it.from.name);
  fake.failMethod('users.get', 10);
  expect(await name()).toEqual(['Клиент ВКонтакте 300001']);
  fake.failMethod('users.get', null);
  expect([await name(), await name()]).toEqual([['Вера'], ['Вера']]);
  expect(count('users.get')).toBe(2);
});

test("skips group chats and the community's own messages, and unfolds forwards", async () => {
  const forwards = [{ text: 'Эти', fwd_messages: [{ attachments: [{ type: 'sticker' }] }] }];
  fake.emit(
    anEvent({ peer_id: 2_000_000_001 }),
    anEvent({ from_id: -2024 }),
    anEvent({ text: 'Хочу', fwd_messages: forwards }),
  );
  expect((await poll()).updates).toMatchObject([
    { externalId: '1', text: 'Хочу' },
    { externalId: '1#1', text: 'Эти', forwarded: {} },
    { externalId: '1#2', attachments: [{ label: 'Стикер' }], forwarded: {} },
  ]);
});

test('asks for a batch again if the rest of an album did not come', async () => {
  fake.sendAlbum(vera, [Buffer.from('a'), Buffer.from('b')]);
  fake.failMethod('messages.getByConversationMessageId', 6);
  await expect(poll()).rejects.toMatchObject({ kind: 'throttled' });
  fake.failMethod('messages.getByConversationMessageId', null);
  expect((await poll()).updates).toMatchObject([
    { attachments: [{ kind: 'image' }, { kind: 'image' }] },
  ]);
});

test('takes the largest size of a photo', async () => {
  const bytes = Buffer.from('large');
  fake.write(vera, { kind: 'photo', bytes });
  const [update] = (await poll()).updates;
  const ref = update?.kind === 'message' ? update.attachments[0]?.file?.ref : undefined;
  expect(await buffer(await vk.download(ref!, signal))).toEqual(bytes);
});

test('a photo sent twice under one key arrives once', async () => {
  const photo = aPhotoOf(Buffer.from('roses'));
  expect(await vk.send({ ...reply, files: [photo] }, signal)).toBe(
    await vk.send({ ...reply, files: [photo] }, signal),
  );
  expect(fake.delivered).toEqual([{ customerId: 1, text: 'Есть', photos: [photo.bytes] }]);
});

test('random_id stays the same across releases', () => {
  // The top 31 bits of SHA-256("abc"), which begins ba7816bf.
  expect(randomIdOf('abc')).toBe(0x5d3c0b5f);
});

test.each([
  [5, 'unauthorized', 'не принимает ключ'],
  [6, 'throttled', 'подождать'],
  [9, 'throttled', 'ограничивает'],
  [10, 'uncertain', 'Сбой'],
  [900, 'refused', 'чёрном списке'],
  [901, 'refused', 'запретил'],
  [902, 'refused', 'приватности'],
  [914, 'refused', 'длинное'],
])('error %i is %s', async (code, kind, words) => {
  fake.failMethod('messages.send', code);
  const message = expect.stringContaining(words);
  await expect(vk.send(reply, signal)).rejects.toMatchObject({ kind, message });
});
