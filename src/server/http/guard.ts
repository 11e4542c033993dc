import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Settings } from '../cli/settings';
import { isLockedOut, type Access, type Caller } from '../operators/access';
import { Failure } from './failure';
import { hostOfOrigin, isLoopback, isLoopbackHost, isLoopbackOrigin } from './loopback';

type Outside = Pick<Settings, 'publicUrl' | 'trustProxy'>;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Opens a route to customers. Every route without it is the operator's. */
    isPublic?: boolean;
  }
  interface FastifyRequest {
    caller: Caller;
  }
  interface FastifyInstance {
    /** How the server is reached from other computers. */
    outside: Outside;
  }
}

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.+|.+-(real|client|connecting)-ip)$/;

/**
 * A loopback peer alone proves little: so is a proxy on this computer, and so is a browser on a
 * page whose domain has been pointed at 127.0.0.1. A proxy need not add any header, so once one
 * is declared nobody counts as local.
 */
export function isFromThisComputer({ socket, headers, server }: FastifyRequest): boolean {
  return (
    server.outside.publicUrl === null &&
    server.outside.trustProxy.length === 0 &&
    isLoopback(socket.remoteAddress ?? '') &&
    isLoopbackHost(headers.host ?? '') &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}

/** Until there are accounts, being on this computer is the only credential. */
export function requireAccountsOrThisComputer(request: FastifyRequest): void {
  if (request.caller.isSignInRequired || isFromThisComputer(request)) return;
  throw new Failure('local_only');
}

/** Browsers name the page behind every write and WebSocket, which CORS alone would let through. */
function requireOwnPage({ headers, host, protocol, caller, server }: FastifyRequest): void {
  const { origin } = headers;
  if (origin === undefined || origin === server.outside.publicUrl) return;
  // An undeclared proxy hides that the page is on HTTPS, so only the downgrade is refused.
  const isDowngraded = protocol === 'https' && !origin.startsWith('https:');
  if (hostOfOrigin(origin) === host && !isDowngraded) return;
  if (!caller.isSignInRequired && isLoopbackOrigin(origin)) return;
  throw new Failure('foreign_origin');
}

/** Closes every route that is not marked `isPublic`, and tells all of them who is calling. */
export function guardRoutes(app: FastifyInstance, access: Access, outside: Outside): void {
  app.decorate('outside', outside);
  app.decorateRequest('caller');

  app.addHook('onRequest', async (request, reply) => {
    const caller = (request.caller = await access.identify(request));
    const { isPublic } = request.routeOptions.config;
    if (!isPublic) requireAccountsOrThisComputer(request);
    requireOwnPage(request);
    if (!isPublic && isLockedOut(caller)) throw new Failure('unauthorized');
    // The reply to an upgrade would not carry the renewed cookie.
    if (caller.session && !request.ws) await access.renew(caller.session, reply);
  });
}
