// What every fake messenger shares: the loopback server, outages, spoiled sends, records, hosted
// files and long-poll waiting. Webhooks are pushed by fake-base-pusher.ts.
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Delivered, FakeMessenger, SendTrouble } from './fake-messenger';

export type Outage = Parameters<FakeMessenger['setOutage']>[0];

export interface FakeRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** The body as JSON, or undefined if it is not. */
  json(): unknown;
  /** The body as a URL-encoded or multipart form. */
  form(): Promise<FormData>;
  /** Aborted when the client hangs up. */
  signal: AbortSignal;
}

export interface FakeReply {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  /** A number streams that many bytes. */
  bytes?: Buffer | number;
  /** Leaves the request unanswered. */
  hang?: boolean;
}

export interface FakeBase {
  /** The origin, without a trailing slash. */
  url: string;
  /** To be spread into the fake. */
  shared: Pick<
    FakeMessenger,
    'delivered' | 'attempts' | 'requestCount' | 'spoilSends' | 'setOutage' | 'close'
  >;
  /** `badToken` and `conflict` each fake words in its own way. */
  outage(): Outage;
  /** Records an attempt and plays its trouble. `accept` runs only if the send gets through. */
  send(
    customerId: number,
    replies: { throttle: FakeReply; refuse: FakeReply; accept(): FakeReply },
  ): FakeReply;
  /** Records what a customer received, less the fields that are empty. */
  deliver(message: Delivered): void;
  /** Serves a file to anyone, and returns its URL. */
  host(bytes: Buffer | number): string;
  /** Holds a long poll until `isReady` or an outage, the time is up, or the client has gone. */
  wait(request: FakeRequest, ms: number, isReady: () => boolean): Promise<void>;
  /** Makes held polls look again. */
  wake(): void;
}

const badGateway: FakeReply = { status: 502, bytes: Buffer.from('<h1>Bad Gateway</h1>') };

function* zeros(size: number) {
  const chunk = Buffer.alloc(64 * 1024);
  for (let left = size; left > 0; left -= chunk.length) yield chunk.subarray(0, left);
}

function answer(response: ServerResponse, { status = 200, headers, json, bytes, hang }: FakeReply) {
  if (hang) return;
  const body = bytes ?? Buffer.from(JSON.stringify(json ?? {}));
  response.writeHead(status, {
    'content-type': bytes === undefined ? 'application/json' : 'application/octet-stream',
    'content-length': typeof body === 'number' ? body : body.length,
    ...headers,
  });
  if (typeof body === 'number') pipeline(Readable.from(zeros(body)), response, () => undefined);
  else response.end(body);
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

export async function startFakeBase(
  handle: (request: FakeRequest) => FakeReply | Promise<FakeReply>,
): Promise<FakeBase> {
  const delivered: Delivered[] = [];
  const attempts: { customerId: number; at: number }[] = [];
  const troubles = new Map<number, { trouble: SendTrouble; times: number; spared: number }>();
  const files = new Map<string, Buffer | number>();
  const changes = new EventEmitter().setMaxListeners(0);
  let outage: Outage = null;
  let requestCount = 0;

  async function route(request: FakeRequest): Promise<FakeReply> {
    requestCount += 1;
    if (outage === 'serverError') return badGateway;
    const bytes = files.get(request.url.pathname);
    return bytes === undefined ? handle(request) : { bytes };
  }

  const server = createServer((incoming, response) => {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const { method = 'GET', headers } = incoming;
    buffer(incoming)
      .then((body) =>
        route({
          method,
          url: new URL(incoming.url ?? '/', url),
          headers,
          body,
          json: () => parseJson(body),
          form: () =>
            new Response(new Uint8Array(body), {
              headers: { 'content-type': headers['content-type'] ?? '' },
            }).formData(),
          signal: gone.signal,
        }),
      )
      .then(
        (reply) => answer(response, reply),
        (error: unknown) => answer(response, { status: 400, json: { message: String(error) } }),
      );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;

  return {
    url,
    shared: {
      delivered,
      attempts,
      requestCount: () => requestCount,
      spoilSends(customer, trouble, times = 1, spared = 0) {
        troubles.set(customer.id, { trouble, times, spared });
      },
      setOutage(next) {
        if (outage === 'closed') server.listen(port, '127.0.0.1');
        if (next === 'closed') server.close().closeAllConnections();
        outage = next;
        changes.emit('change');
      },
      async close() {
        const closed = new Promise((resolve) => server.close(resolve));
        server.closeAllConnections();
        await closed;
      },
    },
    outage: () => outage,
    send(customerId, replies) {
      attempts.push({ customerId, at: Date.now() });
      const spoiled = troubles.get(customerId);
      if (!spoiled || spoiled.spared-- > 0 || spoiled.times-- <= 0) return replies.accept();
      if (spoiled.trouble === 'serverError') return badGateway;
      if (spoiled.trouble === 'timeout') return { ...replies.accept(), hang: true };
      return replies[spoiled.trouble];
    },
    deliver: ({ photos, ...message }) =>
      void delivered.push({ ...message, ...(photos?.length && { photos }) }),
    host(bytes) {
      const path = `/hosted/${files.size + 1}`;
      files.set(path, bytes);
      return url + path;
    },
    wait: ({ signal }, ms, isReady) =>
      new Promise((resolve) => {
        const look = () => {
          if (outage || signal.aborted || isReady()) finish();
        };
        const finish = () => {
          clearTimeout(timer);
          changes.off('change', look);
          resolve();
        };
        const timer = setTimeout(finish, ms);
        changes.on('change', look);
        signal.addEventListener('abort', look);
        look();
      }),
    wake: () => void changes.emit('change'),
  };
}
