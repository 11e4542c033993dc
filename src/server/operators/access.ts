import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Db } from '../db/tables';
import { readSessionCookie, setSessionCookie } from './cookie';
import { extendSession, findSession, SESSION_MS, type Session } from './sessions';
import { isSignInRequired } from './store';

/** Sliding the expiry is a write to disk, so it is not done on every request. */
const RENEW_AFTER_MS = 3_600_000;

export interface Caller {
  isSignInRequired: boolean;
  session: Session | null;
}

/** Nothing here is cached, since accounts are changed by another process. */
export interface Access {
  identify(request: FastifyRequest): Promise<Caller>;
  /** Counts a request as a use of its session. */
  renew(session: Session, reply: FastifyReply): Promise<void>;
}

export const isLockedOut = (caller: Caller): boolean => caller.isSignInRequired && !caller.session;

export function createAccess(db: Db, now: () => number): Access {
  return {
    async identify(request) {
      const token = readSessionCookie(request);
      const session = token ? await findSession(db, token, now()) : null;
      return { session, isSignInRequired: session !== null || (await isSignInRequired(db)) };
    },

    async renew(session, reply) {
      if (session.expiresAt > now() + SESSION_MS - RENEW_AFTER_MS) return;
      try {
        await extendSession(db, session, now());
        setSessionCookie(reply, session.token);
      } catch (error) {
        // On a full disk the chats can still be read.
        reply.log.error({ err: error }, 'Session not renewed');
      }
    },
  };
}
