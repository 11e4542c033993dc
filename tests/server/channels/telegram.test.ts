import { buffer } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { STOCK_PHRASES } from '../../../src/contract/phrases';
import { courtesyForSigns } from '../../../src/server/assistant/builtin/courtesy';
import {
  createTelegram,
  cursorAfter,
  offsetOf,
} from '../../../src/server/channels/telegram/telegram';
import { readUpdate } from '../../../src/server/channels/telegram/updates';
import { startFakeTelegram } from '../../support/messengers/fake-telegram';
import { aPhotoOf } from '../../support/messengers/fake-messenger';
import { afterTest } from '../../support/server/cleanup';

const vera = { id: 1, name: 'Вера' };
const { signal } = new AbortController();
const DAY = 24 * 60 * 60 * 1000;

const aMessage = (fields) => ({
  message_id: 12,
  date: 1798000000,
  chat: { id: 7100000001, type: 'private', first_name: 'Вера', last_name: 'Ли' },
  ...fields,
});
const read = (fields) => readUpdate({ update_id: 1, message: aMessage(fields) });

async function connect() {
  const fake = await startFakeTelegram();
  afterTest(() => fake.close());
  const telegram = createTelegram({ token: fake.token, apiRoot: fake.env.TELEGRAM_API_ROOT });
  return { fake, telegram };
}

describe('reading an update', () => {
  const location = { latitude: 55.75, longitude: 37.62 };
  const photo = [
    { file_id: 'small', width: 90, height: 120, file_size: 1 },
    { file_id: 'large', width: 720, height: 960, file_size: 2 },
    { file_id: 'heavy', width: 600, height: 800, file_size: 3 },
  ];

  test('keeps the sender, the time and the caption, and picks a photo by its dimensions', () => {
    expect(read({ photo, caption: 'Такой же' })).toEqual([
      {
        kind: 'message',
        from: { customerId: '7100000001', name: 'Вера Ли' },
        externalId: '12',
        sentAt: 1798000000000,
        text: 'Такой же',
        attachments: [{ kind: 'image', label: 'Фото', file: { ref: 'large', size: 2 } }],
      },
    ]);
  });

  test.each([
    ['Анимация', { document: { file_id: 'a' }, animation: { file_id: 'a' } }, undefined],
    ['Видеосообщение', { video_note: { file_id: 'a' } }, undefined],
    ['Файл', { document: { file_id: 'a', file_name: 'счёт.pdf' } }, 'счёт.pdf'],
    ['Стикер', { sticker: { file_id: 'a', emoji: '🌷' } }, '🌷'],
    [
      'Геопозиция',
      { location, venue: { location, title: 'Офис', address: 'Тверская, 1' } },
      'Офис, Тверская, 1',
    ],
    [
      'Контакт',
      { contact: { first_name: 'Оля', phone_number: '+70000000002' } },
      'Оля, +70000000002',
    ],
    ['Неподдерживаемое сообщение', { photo: 'broken' }, undefined],
  ])('shows «%s»', (label, fields, detail) => {
    const [attachment] = read(fields)[0].attachments;
    expect([attachment.label, attachment.detail]).toEqual([label, detail]);
  });

  test.each(['/start', '/start spring_sale-8'])('has the assistant greet after %s', (text) => {
    expect(courtesyForSigns(read({ text })[0].text)).toBe(STOCK_PHRASES.greeting);
  });

  test('keeps a question typed after /start', () => {
    expect(read({ text: '/start есть пионы?' })[0].text).toBe('/start есть пионы?');
  });

  test('reads an edited caption', () => {
    const edited_message = aMessage({ photo, caption: 'дом 15', edit_date: 1798000060 });
    expect(readUpdate({ edited_message })).toMatchObject([
      { kind: 'edit', externalId: '12', editedAt: 1798000060000, text: 'дом 15' },
    ]);
  });

  test.each([
    ['a group', { message: aMessage({ text: 'Привет', chat: { id: -5, type: 'group' } }) }],
    ['a pinned message', { message: aMessage({ pinned_message: aMessage({ text: 'Адрес' }) }) }],
    ['a moving location', { edited_message: aMessage({ location }) }],
    ['another kind of update', { my_chat_member: {} }],
    ['nonsense', null],
  ])('skips %s', (_, update) => {
    expect(readUpdate(update)).toEqual([]);
  });
});

describe('polling', () => {
  test('moves past garbage, and loses nothing when numbering restarts lower', async () => {
    const { fake, telegram } = await connect();
    fake.write(vera, { kind: 'text', text: 'До' });
    fake.writeGarbage();
    const first = await telegram.poll(null, signal, 25);
    const quiet = await telegram.poll(first.cursor, signal, 25);
    expect(fake.unconfirmed()).toBe(0);

    fake.restartNumbering(5);
    fake.write(vera, { kind: 'text', text: 'После' });
    expect((await telegram.poll(quiet.cursor, signal, 25)).updates).toMatchObject([
      { text: 'После' },
    ]);
  });

  test('drops the offset of a server that was off for a week', () => {
    const cursor = cursorAfter([{ update_id: 7001 }], 0);
    expect([offsetOf(cursor, DAY / 2), offsetOf(cursor, 7 * DAY)]).toEqual([7002, undefined]);
  });

  test('overrides the kinds of update that an earlier program asked for', async () => {
    const { fake, telegram } = await connect();
    await telegram.poll(null, signal, 25);
    expect(fake.allowedUpdates()).toEqual([
      'message',
      'edited_message',
      'message_reaction',
      'business_connection',
      'business_message',
      'edited_business_message',
      'deleted_business_messages',
    ]);
  });

  test('tells a webhook from another poller', async () => {
    const { fake, telegram } = await connect();
    fake.setWebhook();
    await expect(telegram.poll(null, signal, 25)).rejects.toMatchObject({
      kind: 'conflict',
      message: expect.stringContaining('вебхук'),
    });
    fake.setOutage('conflict');
    await expect(telegram.poll(null, signal, 25)).rejects.toMatchObject({
      kind: 'conflict',
      message: expect.stringContaining('другая программа'),
    });
  });
});

describe('calls', () => {
  const reply = { customerId: '7100000001', key: 'k', text: '*Да* <b>_' };

  test('sends markup as plain text, and uploads a photo as bytes', async () => {
    const { fake, telegram } = await connect();
    const bytes = Buffer.from([0xff, 0xd8, 0xff, 0]);
    await telegram.send(reply, signal);
    await telegram.send({ ...reply, files: [aPhotoOf(bytes)] }, signal);
    expect(fake.delivered).toEqual([
      { customerId: 1, text: reply.text },
      { customerId: 1, text: reply.text, photos: [bytes] },
    ]);
  });

  test.each([
    ['throttle', { kind: 'throttled', retryAfterMs: 1000 }],
    ['refuse', { kind: 'refused', message: 'Клиент заблокировал бота.' }],
    ['serverError', { kind: 'uncertain' }],
  ])('makes one attempt on %s', async (trouble, fault) => {
    const { fake, telegram } = await connect();
    fake.spoilSends(vera, trouble);
    await expect(telegram.send(reply, signal)).rejects.toMatchObject(fault);
    expect(fake.attempts).toHaveLength(1);
  });

  test('downloads by a ref without the token, and explains a file over 20 MB', async () => {
    const { fake, telegram } = await connect();
    fake.write(vera, { kind: 'voice', bytes: Buffer.from('ogg') }, { kind: 'video', size: 25e6 });
    const { updates } = await telegram.poll(null, signal, 25);
    const [voice, video] = updates.map(({ attachments }) => attachments[0].file.ref);
    expect(inspect(updates, { depth: null })).not.toContain(fake.token);
    expect(String(await buffer(await telegram.download(voice, signal)))).toBe('ogg');
    await expect(telegram.download(video, signal)).rejects.toThrow('20 МБ');
  });

  test.each([
    ['unauthorized', (fake) => fake.setOutage('badToken')],
    ['unreachable', (fake) => fake.close()],
  ])('keeps the token out of an %s fault', async (kind, spoil) => {
    const { fake, telegram } = await connect();
    await spoil(fake);
    const fault = await telegram.check(signal).catch((error) => error);
    expect(fault.kind).toBe(kind);
    expect(inspect(fault, { depth: null })).not.toContain(fake.token);
  });
});
