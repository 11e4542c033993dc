import { sql } from 'kysely';
import sharp from 'sharp';
import type { Content } from '../../../support/messengers/fake-messenger';
import { ABOUT_DELIVERY, DELIVERY } from '../../../support/server/assistant-shop';
import { aConnectedShop, aPicture, oleg, text, vera, WITH_ASSISTANT } from './connected-shop';
import { subjects } from './fakes';
import { eventually } from './operator';

const recording = Buffer.concat([Buffer.from('OggS'), Buffer.alloc(200, 7)]);
const page = Buffer.from('<script>alert(1)</script>');
const place = { latitude: 55.7558, longitude: 37.6173 };

describe.each(subjects)('$title', (subject) => {
  test('gives each customer a chat, with their words in order', async () => {
    const { fake, hears, chatOf } = await aConnectedShop(subject);
    const words = ['Здравствуйте', '<b>15</b> роз & *лента* 🌹', 'К 18:00\nна Тверскую'];
    fake.write(vera, ...words.map(text));

    expect(await hears(oleg, text('Есть пионы?'))).toMatchObject({ texts: ['Есть пионы?'] });
    expect(await chatOf(vera)).toMatchObject({ channel: fake.name, unread_count: 3, texts: words });
  });

  test('the same update twice at once is one message and one unread', async () => {
    const { fake, chatOf } = await aConnectedShop(subject);
    const [id] = fake.write(vera, text('Здравствуйте'));
    fake.repeat(id!);

    expect(await chatOf(vera)).toMatchObject({ unread_count: 1, texts: ['Здравствуйте'] });
  });

  test('the same question, before and after its answer, gets one answer', async () => {
    const { fake, operator, chatOf, received } = await aConnectedShop(subject, WITH_ASSISTANT);
    await operator.call('/knowledge', { title: 'Стоимость доставки', content: DELIVERY });
    const [id] = fake.write(vera, text(ABOUT_DELIVERY));
    fake.repeat(id!);
    await eventually(() => expect(received(vera)).not.toEqual([]));
    fake.repeat(id!);

    const answer = expect.stringContaining(DELIVERY);
    expect(await chatOf(vera)).toMatchObject({ texts: [ABOUT_DELIVERY, answer] });
    expect(received(vera)).toEqual([answer]);
  });

  test('three photos at once from a new customer make one chat', async () => {
    const { operator, hears } = await aConnectedShop(subject);
    const photos = await Promise.all([40, 50, 60].map((width) => aPicture(width)));
    const chat = await hears(vera, ...photos.map((bytes) => ({ kind: 'photo' as const, bytes })));

    expect(await operator.chats()).toHaveLength(1);
    expect(chat.attachments.map(({ image }) => image?.width)).toEqual([40, 50, 60]);
  });

  test('a first message of any kind says what came, and waits for a person', async () => {
    const { fake, chatOf } = await aConnectedShop(subject, WITH_ASSISTANT);
    const kinds: [Content, object][] = [
      [
        { kind: 'photo', bytes: await aPicture() },
        { kind: 'image', label: 'Фото', state: 'ready' },
      ],
      [
        { kind: 'voice', bytes: recording },
        { kind: 'voice', state: 'ready' },
      ],
      [
        { kind: 'file', bytes: page, name: 'счёт.html' },
        { kind: 'file', state: 'ready', detail: 'счёт.html' },
      ],
      [
        { kind: 'location', ...place },
        { kind: 'location', location: place },
      ],
      [
        { kind: 'contact', name: 'Мама', phone: '+79161234567' },
        { kind: 'contact', detail: expect.stringMatching(/Мама.+79161234567/) },
      ],
      [{ kind: 'sticker' }, { label: 'Стикер' }],
      [{ kind: 'unknown' }, { kind: 'other' }],
    ];
    expect(fake.lacks).toEqual(subject.lacks);
    const cases = kinds
      .filter(([{ kind }]) => !subject.lacks.includes(kind))
      .map(([content, shown], id) => ({ content, shown, id: id + 1, name: `Гость ${id + 1}` }));
    for (const { id, name, content } of cases) fake.write({ id, name }, content);

    for (const customer of cases) {
      await eventually(async () => {
        const chat = await chatOf(customer);
        expect(chat).toMatchObject({
          attachments: [customer.shown],
          unread_count: 1,
          waiting_since: expect.any(String),
          last_message: expect.stringMatching(/^[А-Я]/),
        });
        expect(chat.messages[0]!.content).toBe('');
      });
    }
  });

  test('serves a photo with its caption, and a voice note and a file byte for byte', async () => {
    const { operator, hears } = await aConnectedShop(subject);
    const { texts, attachments } = await hears(
      vera,
      { kind: 'photo', bytes: await aPicture(64, 48), caption: 'Вот такой' },
      { kind: 'voice', bytes: recording },
      { kind: 'file', bytes: page, name: 'счёт.html' },
    );
    const [photo, voice, file] = await Promise.all(
      attachments.map(({ url }) => operator.download(url)),
    );

    expect(texts).toEqual(['Вот такой', '', '']);
    expect(await sharp(photo!.bytes).metadata()).toMatchObject({ width: 64, height: 48 });
    expect([voice!.bytes, file!.bytes]).toEqual([recording, page]);
    expect(file!.headers.get('content-disposition')).toMatch(/^attachment/);
    expect(file!.headers.get('x-content-type-options')).toBe('nosniff');
  });

  test('a 25 MB video becomes a placeholder, and the text after it arrives', async () => {
    const { hears } = await aConnectedShop(subject);
    const chat = await hears(vera, { kind: 'video', size: 25 * 2 ** 20 }, text('Как на видео'));

    expect(chat).toMatchObject({ texts: ['', 'Как на видео'], attachments: [{ label: 'Видео' }] });
    expect(chat.attachments[0]).not.toHaveProperty('url');
  });

  test('an edit keeps the old text, and makes the chat unread again', async () => {
    const { fake, operator, chatOf } = await aConnectedShop(subject);
    const [id] = fake.write(vera, text('дом 5'));
    const chat = await chatOf(vera);
    await operator.request(`/api/chats/${chat.id}/read`, { messageId: chat.messages[0]!.id });
    expect(await chatOf(vera)).toMatchObject({ unread_count: 0 });

    fake.edit(vera, id!, 'дом 15');
    const edited = {
      unread_count: 1,
      last_message: 'дом 15',
      messages: [{ content: 'дом 15', earlierContents: ['дом 5'] }],
    };
    expect(await chatOf(vera)).toMatchObject(edited);
    fake.repeat(id!);
    expect(await chatOf(vera)).toMatchObject(edited);
  });

  test('an update that breaks the schema blocks nothing', async () => {
    const { fake, operator, hears } = await aConnectedShop(subject);
    fake.write(vera, text('До'));
    fake.writeGarbage();

    expect(await hears(vera, text('После'))).toMatchObject({ texts: ['До', 'После'] });
    expect(await operator.channels()).toEqual([{ name: fake.name, trouble: null }]);
  });

  test('confirms nothing that it could not store', async () => {
    const { fake, server, hears, chatOf } = await aConnectedShop(subject);
    await hears(vera, text('Первое'));
    await sql`pragma query_only = on`.execute(server.db);
    fake.write(vera, text('Второе'));

    // By the second failure, a server that confirms regardless would have done so.
    const failures = () => server.log.filter((line) => line.includes('SQLITE_READONLY'));
    await eventually(() => expect(failures().length).toBeGreaterThan(1));
    expect(fake.unconfirmed()).toBe(1);

    await sql`pragma query_only = off`.execute(server.db);
    expect(await chatOf(vera)).toMatchObject({ texts: ['Первое', 'Второе'] });
  });

  test('a restart neither loses nor doubles', async () => {
    const { fake, restart, chatOf } = await aConnectedShop(subject);
    const [id] = fake.write(vera, text('До'));
    await chatOf(vera);
    await restart(() => {
      fake.repeat(id!);
      fake.write(vera, text('Пока сервер стоял'));
    });

    expect(await chatOf(vera)).toMatchObject({
      texts: ['До', 'Пока сервер стоял'],
      unread_count: 2,
    });
  });
});
