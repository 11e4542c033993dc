import type { FastifyRequest } from 'fastify';
import { Failure } from './failure';
import { hostOfOrigin, isLoopback, isLoopbackHost, isLoopbackOrigin } from './loopback';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Opens a route to customers. Every route without it is the operator's. */
    isPublic?: boolean;
  }
}

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.+|.+-(real|client|connecting)-ip)$/;

/**
 * A loopback peer alone proves little: so is a proxy on this computer, and so is a browser on a
 * page whose domain has been pointed at 127.0.0.1.
 */
export function isFromThisComputer({ socket, headers }: FastifyRequest): boolean {
  return (
    isLoopback(socket.remoteAddress ?? '') &&
    isLoopbackHost(headers.host ?? '') &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}

export function requireThisComputer(request: FastifyRequest): void {
  if (!isFromThisComputer(request)) throw new Failure('local_only');
}

/** Browsers name the page behind every write and WebSocket, which CORS alone would let through. */
function requireOwnPage({ headers: { origin, host } }: FastifyRequest): void {
  if (origin === undefined || isLoopbackOrigin(origin) || hostOfOrigin(origin) === host) return;
  throw new Failure('foreign_origin');
}

export async function guardOperatorRoutes(request: FastifyRequest): Promise<void> {
  if (!request.routeOptions.config.isPublic) requireThisComputer(request);
  requireOwnPage(request);
}
