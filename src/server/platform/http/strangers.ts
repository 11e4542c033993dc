import type { FastifyInstance, FastifyRequest } from 'fastify';
import { networkOf } from './addresses';
import { Slots, type Share } from './quotas';

const MB = 1024 * 1024;

/** How much may be under way at once, for one address and for all strangers together. */
const AT_ONCE = {
  sockets: { address: 100, all: 1_000 },
  reads: { address: 100, all: 300 },
  uploads: { address: 10, all: 40 },
  bodyBytes: { address: 12 * MB, all: 32 * MB },
};

/** No more than a request's headers may be. A sign-in and most messages never wait for room. */
const SMALL_BODY_BYTES = 16 * 1024;

/** What keeps a silent or slow peer from holding its connection for ever. */
export const CONNECTION_LIMITS = { connectionTimeout: 120_000, requestTimeout: 600_000 };
const MAX_CONNECTIONS = 4_000;

function costOf(request: FastifyRequest): [kind: keyof typeof AT_ONCE, amount: number] | null {
  const { ws, method, headers, routeOptions } = request;
  if (ws) return ['sockets', 1];
  if (method === 'GET') return routeOptions.url === '/api/health' ? null : ['reads', 1];
  if (routeOptions.config.isUpload) return ['uploads', 1];
  const announced = headers['transfer-encoding'] ? Infinity : Number(headers['content-length']);
  const bytes = Math.min(announced, routeOptions.bodyLimit);
  return bytes > SMALL_BODY_BYTES ? ['bodyBytes', bytes] : null;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Its body goes to disk rather than to memory. */
    isUpload?: boolean;
  }
}

/**
 * Bounds the memory that callers without a session can hold with what they leave unfinished.
 * Call after `guardRoutes`, which finds the session.
 */
export function limitStrangers(app: FastifyInstance, limitsAddresses: boolean): void {
  const slots = new Slots();
  app.server.maxConnections = MAX_CONNECTIONS;

  app.addHook('onRequest', async (request, reply) => {
    const { audience = 'operator' } = request.routeOptions.config;
    const cost = audience === 'operator' || request.caller.session ? null : costOf(request);
    if (!cost) return;
    const [kind, amount] = cost;
    const shares: Share[] = [[kind, AT_ONCE[kind].all]];
    if (limitsAddresses) shares.push([`${kind} ${networkOf(request.ip)}`, AT_ONCE[kind].address]);
    slots.holdFor(reply, shares, amount);
  });
}
