import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import type { WireAttachment } from '../../../src/contract/attachment';
import { DAY_MS, MAX_FILE_BYTES } from '../../../src/server/shop/files/limits';
import { anAccount } from '../../support/server/accounts';
import { HEIC } from '../../support/server/media';
import {
  aJpeg,
  anUpload,
  aPicture,
  aVisitorsUpload,
  filesIn,
  postFile,
} from '../../support/server/photos';
import { aServer, bodyOf, expectFailure } from '../../support/server/test-server';

async function aShop(settings?: object) {
  const server = await aServer(settings);
  const chat = await server.aChat();
  return { server, chat, url: `/api/chats/${chat.id}/uploads` };
}

async function aJpegClaiming(width: number, height: number) {
  const jpeg = await aPicture().jpeg({ progressive: true }).toBuffer();
  const frame = jpeg.indexOf(Buffer.from([0xff, 0xc2]));
  jpeg.writeUInt16BE(height, frame + 5);
  jpeg.writeUInt16BE(width, frame + 7);
  return jpeg;
}

async function aPngClaiming(width: number, height: number, progressive = false) {
  const png = await aPicture().toColourspace('rgb16').png({ progressive }).toBuffer();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

function aHeicClaiming(width: number, height: number) {
  const heic = Buffer.from(HEIC);
  heic.writeUInt32BE(width, heic.indexOf('ispe') + 8);
  heic.writeUInt32BE(height, heic.indexOf('ispe') + 12);
  return heic;
}

describe('an uploaded photo', () => {
  it.each([
    [true, ''],
    [false, 'Фото'],
  ])('with no caption reads, where Extended is %s, as «%s»', async (extendedApi, content) => {
    const { server, chat } = await aShop({ extendedApi });
    const { id } = await anUpload(server, chat.id, await aPicture().jpeg().toBuffer());
    await bodyOf(server.post('/api/messages', { chatId: chat.id, attachmentId: id }));

    expect((await server.messages(chat.id)).at(-1)).toMatchObject({ content });
  });

  it("may be an iPhone's HEIC, which is turned upright and keeps its colour", async () => {
    const { server, chat } = await aShop();
    const photo = await anUpload(server, chat.id, HEIC);

    expect(photo).toMatchObject({ state: 'ready', image: { width: 96, height: 64 } });
    const { dominant } = await sharp((await server.get(photo.url!)).rawPayload).stats();
    expect(dominant.r).toBeGreaterThan(2 * Math.max(dominant.g, dominant.b));
  });

  it('is turned upright, loses its metadata and trailing bytes, and gets a thumbnail', async () => {
    const { server, chat } = await aShop();
    const taken = await aPicture(1600, 800)
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Artist: 'secret' }, IFD3: { GPSLatitude: '55/1 45/1 0/1' } })
      .jpeg()
      .toBuffer();
    expect(taken.includes('secret')).toBe(true);

    const photo = await anUpload(server, chat.id, Buffer.concat([taken, Buffer.from('secret')]));

    expect(photo).toMatchObject({ label: 'Фото', image: { width: 800, height: 1600 } });
    const { headers, rawPayload } = await server.get(photo.url!);
    expect(headers).toMatchObject({
      'content-type': 'image/jpeg',
      'content-disposition': 'inline',
      'content-length': String(photo.size),
    });
    expect(rawPayload.includes('secret')).toBe(false);
    expect(await sharp(rawPayload).metadata()).not.toHaveProperty('exif');
    const thumbnail = await server.get(photo.image!.thumbnailUrl);
    expect(await sharp(thumbnail.rawPayload).metadata()).toMatchObject({ width: 320, height: 640 });
  });

  it.each([
    ['PNG', () => aPicture().png()],
    ['WebP', () => aPicture().webp()],
    ['GIF', () => aPicture().gif()],
    ['AVIF', () => aPicture().avif()],
    ['CMYK', () => aPicture().toColourspace('cmyk').jpeg()],
    ['progressive', () => aPicture().jpeg({ progressive: true })],
    ['16-bit', () => aPicture().toColourspace('rgb16').png()],
    ['grey and transparent', () => aPicture().toColourspace('b-w').ensureAlpha(0.5).png()],
  ])('may be %s', async (_, make) => {
    const { server, chat } = await aShop();
    const photo = await anUpload(server, chat.id, await make().toBuffer());
    expect(photo).toMatchObject({ state: 'ready', image: { width: 60, height: 40 } });
  });

  it.each([
    ['a page', () => '<html><script>alert(1)</script>', 415, /Это не фото/],
    ['nothing', () => '', 415, /Это не фото/],
    ['a TIFF', () => aPicture().tiff().toBuffer(), 415, /Это не фото/],
    ['an SVG', () => '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', 415, /SVG/],
    ['half a HEIC', () => HEIC.subarray(0, 100), 415, /повреждён/],
    ['a huge HEIC', () => aHeicClaiming(5712, 4284), 413, /HEIC .* до 13 мегапикселей/],
    ['half a JPEG', async () => (await aJpeg()).subarray(0, -15), 415, /повреждён/],
    ['a byte too many', () => Buffer.alloc(MAX_FILE_BYTES + 1), 413, /20 МБ/],
    ['megabytes too many', () => Buffer.alloc(MAX_FILE_BYTES * 1.2), 413, /20 МБ/],
    ['too many pixels', () => aPngClaiming(10_001, 10_000), 413, /100 мегапикселей/],
    [
      'a huge progressive JPEG',
      () => aJpegClaiming(10_000, 10_000),
      413,
      /прогрессивный JPEG.+34 /,
    ],
    [
      'a huge interlaced PNG',
      () => aPngClaiming(6_000, 6_000, true),
      413,
      /чересстрочный PNG.+17 /,
    ],
    ['a PNG of very long rows', () => aPngClaiming(100_000, 1_000), 413, /слишком много пикселей/],
  ])('is refused if it is %s, and nothing is kept', async (_, make, status, sentence) => {
    const { server, url } = await aShop();
    const code = status === 413 ? 'body_too_large' : 'unsupported_media_type';
    expectFailure(await postFile(server, url, await make()), status, code, sentence);
    expect([...filesIn(server), ...filesIn(server, 'incoming')]).toEqual([]);
  });

  it('may be a phone’s 50 megapixels', async () => {
    const { server, chat } = await aShop();
    const taken = await aPicture(8192, 6144).jpeg({ optimiseCoding: false }).toBuffer();
    expect(await anUpload(server, chat.id, taken)).toMatchObject({ image: { width: 4096 } });
  });

  it('is refused over a real connection when its size is not announced', async () => {
    const { server, url } = await aShop();
    const form = new FormData();
    form.set('file', new Blob([Buffer.alloc(MAX_FILE_BYTES * 1.5)]));
    const { body, headers } = new Response(form);
    const request = { method: 'POST', body, headers, duplex: 'half' };

    const reply = await fetch((await server.address()) + url, request);

    expect(await reply.json()).toMatchObject({ error: 'body_too_large' });
    server.app.server.closeAllConnections();
  });

  it('needs a whole form and a chat, and no other route takes a form', async () => {
    const { server, url } = await aShop();
    const headers = { 'content-type': 'multipart/form-data; boundary=edge' };
    const cut = '--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nabc';

    expectFailure(await server.post(url, {}), 415, 'unsupported_media_type', /multipart/);
    for (const body of ['--edge--', cut]) {
      expectFailure(await server.post(url, body, { headers }), 400, 'invalid_request', /«file»/);
    }
    expectFailure(await postFile(server, '/api/chats/0/uploads', 'a'), 404, 'chat_not_found');
    expectFailure(await postFile(server, '/api/messages', 'a'), 415, 'unsupported_media_type');
  });
});

describe('an uploaded document', () => {
  const PDF = '%PDF-1.7\n%%EOF';

  it.each([
    ['Счёт № 7.PDF', PDF, 'Счёт № 7.PDF'],
    ['blob', PDF, 'blob.pdf'],
    ['счёт\u202Efdp.exe', PDF, 'счёт_fdp.exe.pdf'],
    ['цены; май.csv', 'роза;150', 'цены_ май.csv'],
    ['старый.xls', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), 'старый.xls'],
  ])('«%s» is kept byte for byte, and only ever downloaded', async (name, bytes, detail) => {
    const { server, url } = await aShop();
    const file = await bodyOf<WireAttachment>(postFile(server, url, bytes, {}, name));

    expect(file).toMatchObject({ kind: 'file', label: 'Файл', state: 'ready', detail });
    const { headers, rawPayload } = await server.get(file.url!);
    expect(rawPayload).toEqual(Buffer.from(bytes));
    expect(headers['content-type']).toBe('application/octet-stream');
  });

  it.each([
    ['счёт.pdf', '<html>', /это не PDF/],
    ['счёт.txt', 'MZ\x90\0', /это не TXT/],
    ['счёт.txt', '', /пуст/],
    ['счёт.exe', 'MZ\x90\0', /не фото и не документ/],
  ])('«%s» with the bytes %j is refused', async (name, bytes, sentence) => {
    const { server, url } = await aShop();
    const reply = await postFile(server, url, bytes, {}, name);
    expectFailure(reply, 415, 'unsupported_media_type', sentence);
    expect(filesIn(server)).toEqual([]);
  });

  it('cannot be a product’s photo', async () => {
    const reply = await postFile(await aServer(), '/api/products/photos', PDF, {}, 'счёт.pdf');
    expectFailure(reply, 415, 'unsupported_media_type', /Это не фото\./);
  });

  it('goes both ways in the site chat, beside photos and under a quote', async () => {
    const { server, chat, url } = await aShop();
    const ours = await bodyOf<WireAttachment>(postFile(server, url, PDF, {}, 'счёт.pdf'));
    const attachmentIds = [(await anUpload(server, chat.id)).id, ours.id];
    const sent = await server.reply(chat.id, '', { attachmentIds, replyTo: chat.first.id });
    const theirs = await bodyOf<WireAttachment>(
      postFile(server, '/api/site/uploads', PDF, chat.headers, 'чек.pdf'),
    );
    await bodyOf(chat.post({ attachmentIds: [theirs.id], replyTo: sent.id }));

    const [, reply, answer] = await chat.messages();
    expect(reply).toMatchObject({
      attachments: [{ kind: 'image' }, { detail: 'счёт.pdf' }],
      quote: { messageId: chat.first.id, content: 'Здравствуйте' },
    });
    expect(answer!.quote).toEqual({ messageId: sent.id, author: 'operator', content: 'Фото' });
    expect((await server.get(reply!.attachments[1]!.url!)).body).toBe(PDF);
  });
});

describe('sending an upload', () => {
  it('spends none of them on a message that is refused', async () => {
    const { server, chat } = await aShop();
    const other = await server.aChat();
    const { id } = await anUpload(server, chat.id);
    const post = (fields: object) => server.post('/api/messages', { chatId: chat.id, ...fields });

    expectFailure(
      await post({ attachmentIds: [id, ...'0123456789'] }),
      400,
      'invalid_request',
      /10 файлов/,
    );
    expectFailure(await post({ attachmentIds: [] }), 400, 'invalid_request');
    expectFailure(await post({ attachmentIds: [id, 'gone'] }), 400, 'invalid_request');
    expectFailure(
      await post({ attachmentId: id, replyTo: other.first.id }),
      404,
      'message_not_found',
    );
    expectFailure(
      await other.post({ content: 'Да', replyTo: chat.first.id }),
      404,
      'message_not_found',
    );
    expect(await bodyOf(post({ attachmentIds: [id, id] }))).toMatchObject({
      attachments: [{ id }],
    });
  });

  it('needs no text, is carried by every copy of the message, and is safe to repeat', async () => {
    const { server, chat } = await aShop();
    const photo = await anUpload(server, chat.id);
    const live = await server.connect('/api/live');
    const { seq } = (await live.next()) as { seq: number };
    const body = { chatId: chat.id, attachmentId: photo.id, clientId: 'a' };

    const message = await bodyOf(server.post('/api/messages', body));

    expect(message).toMatchObject({ content: '', attachments: [photo] });
    const frame = { changes: expect.arrayContaining([{ kind: 'message', message }]) };
    expect(await live.next()).toMatchObject(frame);
    expect(await (await server.connect(`/api/live?since=${seq}`)).next()).toMatchObject(frame);
    expect(await bodyOf(server.post('/api/messages', body))).toEqual(message);
    expect((await server.messages(chat.id)).slice(1)).toEqual([message]);
    expect(await server.chat(chat.id)).toMatchObject({ last_message: 'Фото' });
  });

  it('takes only an unused one, of the same chat and side', async () => {
    const { server, chat } = await aShop();
    const other = await server.aChat();
    const [ours, theirs] = [await anUpload(server, chat.id), await aVisitorsUpload(server, chat)];
    const used = await anUpload(server, chat.id);
    await server.reply(chat.id, 'Вот', { attachmentId: used.id });

    for (const attempt of [
      server.post('/api/messages', { chatId: chat.id, attachmentId: used.id }),
      server.post('/api/messages', { chatId: chat.id, attachmentId: theirs.id }),
      server.post('/api/messages', { chatId: other.id, attachmentId: ours.id }),
      chat.post({ attachmentId: ours.id }),
      other.post({ attachmentId: theirs.id }),
    ]) {
      expectFailure(await attempt, 400, 'invalid_request', /Прикрепите его заново/);
    }
    expect(await server.chats()).toMatchObject([
      { last_message: 'Вот' },
      { last_message: 'Здравствуйте' },
    ]);
  });
});

describe('a visitor', () => {
  it('may begin with a photo', async () => {
    const server = await aServer();
    const visitor = await server.aVisitor();
    const photo = await aVisitorsUpload(server, visitor);
    expect(await server.chats()).toEqual([]);

    const message = await bodyOf(visitor.post({ attachmentId: photo.id }));

    expect(message).toMatchObject({ content: '', attachments: [photo] });
    expect(await server.chats()).toMatchObject([{ last_message: 'Фото', unread_count: 1 }]);
  });

  it('gets links that open one file each, outlive a restart, and expire', async () => {
    const { server, chat } = await aShop();
    const [photo, unsent] = [await anUpload(server, chat.id), await anUpload(server, chat.id)];
    const page = await chat.connect();
    await server.reply(chat.id, 'Вот', { attachmentId: photo.id });
    const frame = await page.next();
    await anAccount(server);
    await server.restart();
    server.now += 3_600_000;

    const message = (await chat.messages()).at(-1)!;
    const { url = '', image } = message.attachments[0]!;
    const statusOf = async (link: string) => (await server.get(link)).statusCode;

    expect(frame).toEqual({ type: 'message', message });
    expect([await statusOf(url), await statusOf(image!.thumbnailUrl)]).toEqual([200, 200]);
    expect(await statusOf(photo.url!)).toBe(401);
    expect(await statusOf(url.replace(photo.id, unsent.id))).toBe(404);
    expect(await statusOf(url.replace('expires=1', 'expires=2'))).toBe(404);
    expect(await statusOf(url.slice(0, -1))).toBe(404);
    server.now += 8 * DAY_MS;
    expectFailure(await server.get(url), 404, 'not_found', /устарела/);
  });

  it.each([
    [20, true, /20 файлов в минуту/],
    [50, false, /За сутки/],
  ])('is stopped after %i uploads, and nobody else is', async (count, rateLimits, sentence) => {
    const { server, chat } = await aShop({ rateLimits });
    for (let sent = 0; sent < count; sent++) await aVisitorsUpload(server, chat);

    const reply = await postFile(server, '/api/site/uploads', await aJpeg(), chat.headers);

    expectFailure(reply, 429, 'rate_limited', sentence);
    await aVisitorsUpload(server, await server.aVisitor());
    expect(filesIn(server)).toHaveLength((count + 1) * 2);
  });
});
