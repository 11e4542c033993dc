import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** A string body is sent as it is, and anything else as JSON. */
type Reply = { body?: unknown; status?: number; headers?: Record<string, string> } | 'hang up';

/** An HTTP server for one test file. It records requests and gives the reply it was last told. */
export function loopbackServer() {
  const requests: { line: string; headers: IncomingHttpHeaders; body: string }[] = [];
  let reply: Reply;

  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ line: `${method} ${url}`, headers, body: await text(request) });
    if (reply === 'hang up') return void request.socket.destroy();
    response.writeHead(reply.status ?? 200, { connection: 'close', ...reply.headers });
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });

  beforeAll(async () => {
    // In Node, axios would otherwise follow the machine's proxy settings.
    process.env.no_proxy = '127.0.0.1';
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  beforeEach(() => {
    requests.length = 0;
    reply = { body: [] };
  });
  afterAll(() => once(server.close(), 'close'));

  return {
    requests,
    apiBase: () => `http://127.0.0.1:${(server.address() as AddressInfo).port}/api`,
    replyWith: (next: Reply) => void (reply = next),
  };
}
