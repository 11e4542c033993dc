import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Role } from '../../../contract/session';
import { hostOfOrigin, isLoopback, isLoopbackHost, isLoopbackOrigin } from './addresses';
import { Failure } from './failure';

interface Outside {
  publicUrl: string | null;
  trustProxy: string[];
}

export interface Operator {
  id: number;
  name: string;
  role: Role;
}

export interface Session {
  token: string;
  operator: Operator;
  expiresAt: number;
}

export interface Caller {
  isSignInRequired: boolean;
  session: Session | null;
}

/** Nothing here is cached, since accounts are changed by another process too. */
export interface Access {
  identify(request: FastifyRequest): Promise<Caller>;
  /**
   * For what outlasts its request. Tells when the caller's session, name or role is no longer the
   * same, with null if that could not be read. Returns the function that stops it.
   */
  watch(caller: Caller, onChange: (current: Caller | null) => void): () => void;
  /** Counts a request as a use of its session. */
  renew(session: Session, reply: FastifyReply): Promise<void>;
}

export const isLockedOut = (caller: Caller): boolean => caller.isSignInRequired && !caller.session;

/** For a caller who has been let in. Until there is an account, this computer is the owner. */
export function requireOwner({ session }: Caller): void {
  if (session && session.operator.role !== 'owner') throw new Failure('forbidden');
}

// Frozen, because a plugin may add to a route's `config`, and would then change every route.
export const FOR_ANYONE = Object.freeze({ audience: 'anyone' });
export const FOR_VISITORS = Object.freeze({ audience: 'visitor' });
export const FOR_OPERATORS = Object.freeze({ audience: 'operator' });
export const FOR_OWNERS = Object.freeze({ audience: 'owner' });
/** Beside an audience, for a route that changes nothing and whose reply no cookie decides. */
export const FROM_ANY_SITE = Object.freeze({
  isForAnySite: true,
  cors: { origin: '*', methods: ['GET'], allowedHeaders: ['Authorization'], maxAge: 7_200 },
});

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Who may call the route. One that does not say so stops the server from starting. */
    audience?: 'anyone' | 'visitor' | 'operator' | 'owner';
    isForAnySite?: boolean;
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

interface Options {
  access: Access;
  /** Throws unless the request carries a visitor's token. */
  requireVisitor(request: FastifyRequest): Promise<void>;
  outside: Outside;
}

/** Holds every route to its audience, and tells all of them who is calling. */
export function guardRoutes(app: FastifyInstance, options: Options): void {
  const { access, requireVisitor, outside } = options;
  app.decorate('outside', outside);
  app.decorateRequest('caller');

  app.addHook('onRoute', ({ method, url, config }) => {
    if (!config?.audience) throw new Error(`${String(method)} ${url} must declare its audience`);
  });

  app.addHook('onRequest', async (request, reply) => {
    const caller = (request.caller = await access.identify(request));
    // An address with no route has none, and only an operator learns that it does not exist.
    const { audience = 'operator', isForAnySite } = request.routeOptions.config;
    const isForStaff = audience === 'operator' || audience === 'owner';
    if (isForStaff) requireAccountsOrThisComputer(request);
    if (!isForAnySite) requireOwnPage(request);
    if (isForStaff && isLockedOut(caller)) throw new Failure('unauthorized');
    if (audience === 'owner') requireOwner(caller);
    if (audience === 'visitor') await requireVisitor(request);
    // The reply to an upgrade would not carry the renewed cookie.
    if (caller.session && !request.ws) await access.renew(caller.session, reply);
  });
}
