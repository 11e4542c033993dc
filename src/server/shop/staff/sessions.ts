import type { FastifyReply, FastifyRequest } from 'fastify';
import { compiled } from '../../platform/database/compiled';
import type { Access, Caller, Session } from '../../platform/http/guard';
import { hashToken, newToken } from '../../platform/http/token';
import type { ShopJournal, Tx } from '../events';
import type { Db } from '../schema/tables';
import { findOperator, isSignInRequired, type OperatorRow } from './store';

/** A session ends this long after its last use. */
const SESSION_MS = 30 * 24 * 3_600_000;
/** Sliding the expiry is a write to disk, so it is not done on every request. */
const RENEW_AFTER_MS = 3_600_000;
/** The `operator` command is another process, which has no way to tell this one. */
const RECHECK_MS = 1_000;
const COOKIE = 'prilavok_session';

/** Null if the operator was removed, or the password changed, while the old one was being checked. */
export async function openSession({ db, now }: Tx, operator: OperatorRow): Promise<Session | null> {
  const current = await findOperator(db, operator.name);
  if (current?.password_hash !== operator.password_hash) return null;
  const token = newToken();
  await db.deleteFrom('sessions').where('expires_at', '<=', now).execute();
  await db
    .insertInto('sessions')
    .values({ token_hash: hashToken(token), operator_id: current.id, expires_at: now + SESSION_MS })
    .execute();
  return findSession(db, token, now);
}

const selectSession = compiled((db: Db, { hash, now }: { hash: string; now: number }) =>
  db
    .selectFrom('sessions')
    .innerJoin('operators', 'operators.id', 'sessions.operator_id')
    .select(['id', 'name', 'role', 'expires_at'])
    .where('token_hash', '=', hash)
    .where('expires_at', '>', now),
);

async function findSession(db: Db, token: string, now: number): Promise<Session | null> {
  const [row] = await selectSession(db, { hash: hashToken(token), now });
  return row
    ? { token, operator: { id: row.id, name: row.name, role: row.role }, expiresAt: row.expires_at }
    : null;
}

async function extendSession({ db, now }: Tx, { token }: Session): Promise<void> {
  await db
    .updateTable('sessions')
    .set({ expires_at: now + SESSION_MS })
    .where('token_hash', '=', hashToken(token))
    .execute();
}

export async function endSession({ db }: Tx, { token }: Session): Promise<void> {
  await db.deleteFrom('sessions').where('token_hash', '=', hashToken(token)).execute();
}

/** Any sign of HTTPS is believed: a false one only makes the sender's own cookie stricter. */
function isBehindHttps({ protocol, headers, server }: FastifyRequest): boolean {
  const addresses = [server.outside.publicUrl, headers.origin, headers.referer];
  return protocol === 'https' || addresses.some((address) => address?.startsWith('https:'));
}

/** With `null`, tells the browser to forget it. */
export function setSessionCookie(reply: FastifyReply, token: string | null): void {
  reply.setCookie(COOKIE, token ?? '', {
    maxAge: token ? SESSION_MS / 1000 : 0,
    path: '/api',
    httpOnly: true,
    sameSite: 'strict',
    secure: isBehindHttps(reply.request),
  });
}

export async function findCaller(db: Db, token: string | undefined, now: number): Promise<Caller> {
  const session = token ? await findSession(db, token, now) : null;
  return { session, isSignInRequired: session !== null || (await isSignInRequired(db)) };
}

const standingOf = ({ isSignInRequired, session }: Caller): string =>
  JSON.stringify([isSignInRequired, session?.operator]);

export function createAccess(db: Db, journal: ShopJournal, now: () => number): Access {
  const rechecks = new Set<() => void>();
  journal.subscribe({
    'account.changed': (tx) => tx.afterCommit(() => rechecks.forEach((recheck) => recheck())),
  });

  return {
    identify: ({ cookies }) => findCaller(db, cookies[COOKIE], now()),

    watch(caller, onChange) {
      const recheck = (): void =>
        void findCaller(db, caller.session?.token, now()).then(
          (current) => standingOf(current) !== standingOf(caller) && onChange(current),
          () => onChange(null),
        );
      const timer = setInterval(recheck, RECHECK_MS);
      rechecks.add(recheck);
      return () => {
        clearInterval(timer);
        rechecks.delete(recheck);
      };
    },

    async renew(session, reply) {
      if (session.expiresAt > now() + SESSION_MS - RENEW_AFTER_MS) return;
      try {
        await journal.write((tx) => extendSession(tx, session));
        setSessionCookie(reply, session.token);
      } catch (error) {
        // On a full disk the chats can still be read.
        reply.log.error({ err: error }, 'Session not renewed');
      }
    },
  };
}
