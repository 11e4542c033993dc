import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { onSendAsyncHookHandler } from 'fastify';

/** A shorter reply takes one packet either way. */
const MIN_LENGTH = 1_400;
const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

/** A route's `onSend` hook, for JSON that is long and holds no token or key. */
export const compress: onSendAsyncHookHandler = async (request, reply, payload) => {
  if (typeof payload !== 'string' || payload.length < MIN_LENGTH) return payload;
  if (!TAKES_GZIP.test(request.headers['accept-encoding'] ?? '')) return payload;
  const packed = await promisify(gzip)(payload);
  // No `Vary`: the API's replies are never stored.
  reply.header('content-encoding', 'gzip');
  return packed;
};
