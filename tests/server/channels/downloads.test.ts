import { randomBytes } from 'node:crypto';
import fs, { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import sharp from 'sharp';
import { createBackup } from '../../../src/server/admin/backup/create';
import { restoreBackup } from '../../../src/server/admin/backup/restore';
import { createDownloads, type Download } from '../../../src/server/channels/inbound/downloads';
import { MessengerFault } from '../../../src/server/channels/messenger';
import { Journal } from '../../../src/server/platform/journal';
import { requireChat } from '../../../src/server/shop/chats/store';
import type { ShopJournal } from '../../../src/server/shop/events';
import type { IncomingAttachment } from '../../../src/server/shop/files/attach';
import { createFiles } from '../../../src/server/shop/files/files';
import { DAY_MS, MAX_FILE_BYTES, MB } from '../../../src/server/shop/files/limits';
import { appendMessage } from '../../../src/server/shop/messages/store';
import { until } from '../../support/server/assistant-shop';
import { afterTest, aTempFolder } from '../../support/server/cleanup';
import { aJpeg, anUpload, aVisitorsUpload, filesIn } from '../../support/server/photos';
import { aServer, expectFailure } from '../../support/server/test-server';

const PHOTO: IncomingAttachment = { kind: 'image', label: 'Фото', file: { ref: 'a' } };
const VOICE: IncomingAttachment = { kind: 'voice', label: 'Голосовое', file: { ref: 'a' } };
const OPUS = Buffer.from(`OggS${'\0'.repeat(24)}OpusHead0123456789`);

const giving = (bytes: Buffer | string) => jest.fn(async () => Readable.from(Buffer.from(bytes)));
const stalling = () => jest.fn(async () => new Readable({ read: () => undefined }));
const failing = (kind: MessengerFault['kind']) =>
  jest.fn(() => Promise.reject(new MessengerFault(kind, 'Файл удалён.')));

/** A server to read from, and beside it a fetcher of the test's own. */
async function aShop(download: Download, attemptMs = 20_000) {
  const server = await aServer();
  const chat = await server.aChat();
  const { db, settings } = server;
  const now = () => server.now;
  const onFault = jest.fn();
  const files = createFiles({
    ...settings,
    ...server.app.running,
    db,
    now,
    onFault,
    startWorker: server.startWorker,
  });
  let journal: ShopJournal;

  async function startDownloads(download: Download) {
    journal = new Journal(db, now);
    const patience = { attemptMs, pausesMs: [1, 1] };
    const downloads = createDownloads({
      db,
      journal,
      folder: files.folder,
      images: files.images,
      download,
      patience,
      onFault,
    });
    journal.subscribe(downloads.subscriber);
    await downloads.start();
    afterTest(() => downloads.stop());
    return downloads;
  }
  const receive = (...attachments: IncomingAttachment[]) =>
    journal.write(async (tx) =>
      appendMessage(
        tx,
        await requireChat(tx.db, chat.id),
        { author: 'customer', content: '', attachments },
        { type: 'customer.wrote' },
      ),
    );
  async function settled() {
    const latest = async () => (await server.messages(chat.id)).at(-1)!.attachments;
    await until(async () => (await latest()).every(({ state }) => state !== 'pending'));
    return latest();
  }
  const fetched = (attachment: IncomingAttachment) =>
    receive(attachment).then(async () => (await settled())[0]!);

  const downloads = await startDownloads(download);
  return {
    server,
    chat,
    journal,
    files,
    downloads,
    onFault,
    startDownloads,
    receive,
    settled,
    fetched,
  };
}

describe("a messenger's file", () => {
  it('is pending at first, then announced as a newer version of its message', async () => {
    const download = giving(await aJpeg());
    const { journal, receive, settled } = await aShop(download);
    const frames: object[] = [];
    await journal.follow((_seq, changes) => frames.push({ changes }), new AbortController().signal);

    const { id, version, attachments } = await receive(PHOTO);
    const ready = await settled();

    expect(attachments).toMatchObject([{ state: 'pending' }]);
    expect(ready).toMatchObject([{ state: 'ready', image: { width: 60 } }]);
    expect(download.mock.calls).toEqual([['site', 'a', expect.any(AbortSignal)]]);
    expect(frames.at(-1)).toMatchObject({
      changes: [{ message: { id, version: version + 1, attachments: ready } }],
    });
  });

  it('is not fetched if it is too large or there is none', async () => {
    const download = giving('');
    const { receive, settled } = await aShop(download);
    const location = { latitude: 0, longitude: 37.6 };

    await receive(
      { kind: 'file', label: 'Видео', detail: 'a.mp4', file: { ref: 'a', size: 25e6 } },
      { kind: 'location', label: 'Место', location },
      { kind: 'image', label: 'Фото' },
    );

    expect(await settled()).toMatchObject([
      { state: 'unavailable', detail: expect.stringMatching(/a\.mp4.+20 МБ/) },
      { state: 'ready', location },
      { state: 'unavailable' },
    ]);
    expect(download).not.toHaveBeenCalled();
  });

  it.each([
    ['is refused', () => failing('refused'), 1, /Файл удалён/, undefined],
    ['stalls', stalling, 3, /Не удалось скачать/, 20],
    ['turns out too large', () => giving(Buffer.alloc(MAX_FILE_BYTES + 1)), 1, /20 МБ/, undefined],
  ])('becomes unavailable if it %s', async (_, make, attempts, reason, attemptMs) => {
    const download = make();
    const { server, fetched, onFault } = await aShop(download, attemptMs);

    expect(await fetched(PHOTO)).toMatchObject({
      state: 'unavailable',
      detail: expect.stringMatching(reason),
    });
    expect(download).toHaveBeenCalledTimes(attempts);
    expect(onFault).not.toHaveBeenCalled();
    expect([...filesIn(server), ...filesIn(server, 'incoming')]).toEqual([]);
  });

  it.each([
    ['a bad token', new MessengerFault('unauthorized', '')],
    ['an unreachable messenger', new MessengerFault('unreachable', '')],
    ['a 5xx', new MessengerFault('uncertain', '')],
    ['a full disk', Object.assign(new Error('full'), { code: 'ENOSPC' })],
  ])('outlasts %s', async (_, fault) => {
    const download = giving(OPUS);
    for (let failure = 0; failure < 5; failure++) download.mockRejectedValueOnce(fault);
    const { fetched } = await aShop(download);

    expect(await fetched(VOICE)).toMatchObject({ state: 'ready' });
  });

  it('waits while the disk is in its last gigabyte', async () => {
    const download = giving(OPUS);
    const { receive, settled } = await aShop(download);
    const disk = jest.spyOn(fs, 'statfsSync').mockReturnValue({ bavail: 1024, bsize: MB } as never);
    afterTest(() => disk.mockRestore());
    await receive(VOICE);
    await until(() => disk.mock.calls.length > 5);
    expect(download).not.toHaveBeenCalled();

    disk.mockRestore();
    expect(await settled()).toMatchObject([{ state: 'ready' }]);
  });

  it('is not fetched once its chat has sent 500 MB in a day', async () => {
    const { server, fetched } = await aShop(giving(OPUS));
    await fetched(VOICE);
    await server.db
      .updateTable('attachments')
      .set({ size: 500 * MB })
      .execute();

    expect(await fetched(VOICE)).toMatchObject({
      state: 'unavailable',
      detail: expect.stringMatching(/500 МБ/),
    });
    server.now += DAY_MS;
    expect(await fetched(VOICE)).toMatchObject({ state: 'ready' });
  });

  it('is given up on after a week of outage', async () => {
    const download = failing('unreachable');
    const { server, receive, settled } = await aShop(download);
    await receive(PHOTO);
    server.now += 7 * DAY_MS - 1;
    await until(() => download.mock.calls.length > 5);

    server.now += 1;

    expect(await settled()).toMatchObject([{ state: 'unavailable' }]);
  });

  it('is fetched three at a time, and taken up again after a restart', async () => {
    const download = stalling();
    const { downloads, startDownloads, receive, settled } = await aShop(download);
    await receive(...Array(5).fill(VOICE));
    await until(() => download.mock.calls.length >= 3);
    await downloads.stop();
    expect(download).toHaveBeenCalledTimes(3);

    await startDownloads(giving(OPUS).mockImplementationOnce(failing('uncertain')));

    expect(await settled()).toMatchObject(Array(5).fill({ state: 'ready', size: OPUS.length }));
  });

  it('is played in place, by ranges, if its bytes are audio', async () => {
    const { server, fetched } = await aShop(giving(OPUS));
    const { url = '' } = await fetched(VOICE);

    const part = await server.get(url, { headers: { range: 'bytes=28-35' } });

    expect([part.statusCode, part.body]).toEqual([206, 'OpusHead']);
    expect(part.headers).toMatchObject({ 'content-type': 'audio/ogg' });
    expectFailure(
      await server.get(url, { headers: { range: 'bytes=99-' } }),
      416,
      'invalid_request',
    );
  });

  it.each([
    [PHOTO, 'Файл', 'Файл'],
    [VOICE, 'Голосовое', 'Файл'],
    [{ ...PHOTO, kind: 'file', detail: '../счёт"\r\n\u202e.html' }, 'Фото', '_счёт____.html'],
  ])('is only a download if it is a page, whatever it claims: %#', async (claim, label, name) => {
    const page = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)" width="9" height="9"/>';
    const { server, chat, fetched } = await aShop(giving(page));

    const { url = '', image } = await fetched(claim as IncomingAttachment);
    const { headers, body } = await server.get(url);

    expect([body, image]).toEqual([page, undefined]);
    expect(headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringMatching(/^sandbox;/),
    });
    const disposition = /^attachment; filename="[\w.]+"; filename\*=UTF-8''(.+)$/;
    const [, encoded = ''] = disposition.exec(String(headers['content-disposition'])) ?? [];
    expect(decodeURIComponent(encoded)).toBe(name);
    expect(await server.chat(chat.id)).toMatchObject({ last_message: label });
  });
});

test("a reply's photo is scaled to what a messenger takes", async () => {
  const { server, chat, files } = await aShop(giving(''));
  const raw = { width: 9_500, height: 600, channels: 1 } as const;
  const noise = await sharp(randomBytes(9_500 * 600), { raw })
    .jpeg()
    .toBuffer();
  const photo = await anUpload(server, chat.id, noise);

  const whole = await files.readForSending(photo.id, 10e6);
  const small = await files.readForSending(photo.id, photo.size! - 1);

  expect(await sharp(whole!.bytes).metadata()).toMatchObject({ format: 'jpeg', width: 4096 });
  expect(await sharp(small!.bytes).metadata()).toMatchObject({ format: 'jpeg', width: 2560 });
  expect(await files.readForSending(photo.id, 10)).toBeNull();
  expect(await files.readForSending('gone', 10e6)).toBeNull();
});

describe('stored files', () => {
  async function aShopWithPhoto() {
    const server = await aServer();
    const chat = await server.aChat();
    const photo = await anUpload(server, chat.id);
    await server.reply(chat.id, '', { attachmentId: photo.id });
    const folder = join(server.settings.dataDir, 'files');
    return { server, url: photo.url!, folder, kept: filesIn(server) };
  }

  it('go with their chat, unused uploads included', async () => {
    const { server, kept } = await aShopWithPhoto();
    const erased = await server.aChat();
    const { id, url = '' } = await aVisitorsUpload(server, erased);
    await erased.post({ attachmentId: id });
    await aVisitorsUpload(server, erased);
    await anUpload(server, erased.id);

    await server.app.inject({ method: 'DELETE', url: `/api/chats/${erased.id}` });

    expectFailure(await server.get(url), 404, 'not_found');
    await until(() => filesIn(server).length <= kept.length);
    expect(filesIn(server)).toEqual(kept);
  });

  it('are swept of orphans and week-old unused uploads', async () => {
    const { server, folder, kept } = await aShopWithPhoto();
    const visitor = await server.aChat();
    const old = await aVisitorsUpload(server, visitor);
    server.now += DAY_MS;
    const recent = await aVisitorsUpload(server, visitor);
    writeFileSync(join(folder, 'a'.repeat(32)), 'left by a crash');
    server.now += 6 * DAY_MS;

    await server.restart();
    await server.restart();

    expect(filesIn(server)).toHaveLength(4);
    expect(filesIn(server)).toEqual(expect.arrayContaining(kept));
    expect((await server.get(old.url!)).statusCode).toBe(404);
    expect((await server.get(recent.url!)).statusCode).toBe(200);
  });

  it('come back from a backup, and are a 404 when lost', async () => {
    const { server, url, folder } = await aShopWithPhoto();
    const { rawPayload } = await server.get(url);
    const archive = { file: join(aTempFolder(), 'copy.tar.gz'), now: server.now };
    await createBackup({ ...archive, dataDir: server.settings.dataDir });
    rmSync(folder, { recursive: true });
    const dataDir = join(aTempFolder(), 'data');

    await restoreBackup({ ...archive, dataDir, force: false });

    expectFailure(await server.get(url), 404, 'not_found');
    expect((await (await aServer({ dataDir })).get(url)).rawPayload).toEqual(rawPayload);
  });
});
