import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import type { WireAttachment } from '../../../src/contract/attachment';
import { bodyOf, type TestServer } from './test-server';

export const aPicture = (width = 60, height = 40) =>
  sharp({ create: { width, height, channels: 3, background: 'crimson' } });

export const aJpeg = () => aPicture().jpeg().toBuffer();

/** Always typed as a JPEG, which the server must not believe. */
export function postFile(
  server: TestServer,
  url: string,
  bytes: Buffer | string,
  headers: Record<string, string> = {},
  name = 'a.jpg',
) {
  const head = `Content-Disposition: form-data; name="file"; filename="${name}"`;
  const parts = [`--edge\r\n${head}\r\nContent-Type: image/jpeg\r\n\r\n`, bytes, '\r\n--edge--'];
  return server.post(url, Buffer.concat(parts.map((part) => Buffer.from(part))), {
    headers: { 'content-type': 'multipart/form-data; boundary=edge', ...headers },
  });
}

export const anUpload = async (server: TestServer, chatId: string, bytes?: Buffer) =>
  bodyOf<WireAttachment>(
    postFile(server, `/api/chats/${chatId}/uploads`, bytes ?? (await aJpeg())),
  );

export const aVisitorsUpload = async (server: TestServer, { headers }: { headers: object }) =>
  bodyOf<WireAttachment>(postFile(server, '/api/site/uploads', await aJpeg(), { ...headers }));

export function filesIn(server: TestServer, folder = 'files') {
  const path = join(server.settings.dataDir, folder);
  return existsSync(path) ? readdirSync(path) : [];
}
