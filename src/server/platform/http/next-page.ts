import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';

/** Points the `Link` header at the next page. Parameters without a value are left out. */
export function linkNextPage(
  reply: FastifyReply,
  path: string,
  query: Record<string, string | number | undefined>,
): void {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  reply.header('link', `<${path}?${search.toString()}>; rel="next"`);
}

/** A whole list as one JSON array, read a page at a time so that other requests get their turn. */
export function sendWholeList<Row>(
  reply: FastifyReply,
  pages: AsyncIterable<Row[]>,
  toWire: (row: Row) => object,
): FastifyReply {
  async function* json(): AsyncGenerator<string> {
    yield '[';
    let comma = '';
    for await (const rows of pages) {
      if (rows.length > 0) yield comma + JSON.stringify(rows.map(toWire)).slice(1, -1);
      comma = ',';
      await setImmediate();
    }
    yield ']';
  }
  const stream = Readable.from(json(), { objectMode: false });
  return reply.type('application/json; charset=utf-8').send(stream);
}
