import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  verify,
} from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { PushMessage } from '../../../src/contract/push';

const MAX_BODY_BYTES = 4_096;

/** RFC 8292. Returns the token's subject, if it is signed with this key for this service. */
function checkVapid(authorization = '', publicKey: string, origin: string) {
  const [, token = '', key] = /^vapid t=(.+), k=(.+)$/.exec(authorization) ?? [];
  if (key !== publicKey) return null;
  const [head, claims = '', signature = ''] = token.split('.');
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [1, 33].map((at) => point.subarray(at, at + 32).toString('base64url'));
  const isSigned = verify(
    'sha256',
    Buffer.from(`${head}.${claims}`),
    {
      key: createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } }),
      dsaEncoding: 'ieee-p1363',
    },
    Buffer.from(signature, 'base64url'),
  );
  const { aud, exp, sub } = JSON.parse(Buffer.from(claims, 'base64url').toString());
  const hoursLeft = (exp * 1_000 - Date.now()) / 3_600_000;
  return isSigned && aud === origin && hoursLeft > 0 && hoursLeft <= 24 ? (sub as string) : null;
}

/** A browser's end of a subscription, written from RFC 8291 and not with the sender's library. */
export class PushDevice {
  readonly pushes: { message: PushMessage; headers: IncomingHttpHeaders; contact: string }[] = [];
  /** How the service answers the next requests. After them it accepts. */
  readonly answers: { status: number; headers?: Record<string, string>; after?: Promise<void> }[] =
    [];
  requests = 0;
  private readonly pair = createECDH('prime256v1');
  private readonly secret = randomBytes(16);
  readonly keys = {
    p256dh: this.pair.generateKeys('base64url'),
    auth: this.secret.toString('base64url'),
  };

  constructor(
    readonly endpoint: string,
    readonly serverKey: string,
  ) {}

  get titles() {
    return this.pushes.map(({ message }) => message.title);
  }

  decrypt(body: Buffer): PushMessage {
    const [salt, sender] = [body.subarray(0, 16), body.subarray(21, 86)];
    const derive = (key: Buffer, salt: Buffer, info: Buffer | string, length: number) =>
      Buffer.from(hkdfSync('sha256', key, salt, info, length));
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), this.pair.getPublicKey(), sender]);
    const key = derive(this.pair.computeSecret(sender), this.secret, info, 32);
    const decipher = createDecipheriv(
      'aes-128-gcm',
      derive(key, salt, 'Content-Encoding: aes128gcm\0', 16),
      derive(key, salt, 'Content-Encoding: nonce\0', 12),
    ).setAuthTag(body.subarray(-16));
    const padded = Buffer.concat([decipher.update(body.subarray(86, -16)), decipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }
}

/** A push service on loopback, which refuses what RFC 8030 and RFC 8292 have a real one refuse. */
export async function startPushService() {
  const devices: PushDevice[] = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const body = await buffer(request);
    const device = devices.find(({ endpoint }) => endpoint === origin + url);
    if (!device) return response.writeHead(404).end();
    device.requests += 1;
    const contact = checkVapid(headers.authorization, device.serverKey, origin);
    if (!contact) return response.writeHead(403).end();
    const isWellFormed =
      headers['content-encoding'] === 'aes128gcm' &&
      /^\d+$/.test(String(headers.ttl)) &&
      /^[\w-]{1,32}$/.test(String(headers.topic));
    if (!isWellFormed) return response.writeHead(400).end();
    if (body.length > MAX_BODY_BYTES) return response.writeHead(413).end();

    const answer = device.answers.shift() ?? { status: 201 };
    await answer.after;
    if (answer.status === 201)
      device.pushes.push({ message: device.decrypt(body), headers, contact });
    return response.writeHead(answer.status, answer.headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    origin,
    subscribe(serverKey: string) {
      devices.push(new PushDevice(`${origin}/${randomBytes(12).toString('hex')}`, serverKey));
      return devices.at(-1)!;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
