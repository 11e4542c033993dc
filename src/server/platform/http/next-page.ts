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
