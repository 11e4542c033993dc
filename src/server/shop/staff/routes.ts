import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { MAX_NAME_LENGTH } from '../../../contract/limits';
import { text } from '../../../contract/requests';
import { wireSession, type WireSession } from '../../../contract/session';
import { Failure } from '../../platform/http/failure';
import { FOR_ANYONE, type Caller } from '../../platform/http/guard';
import type { ShopJournal } from '../events';
import type { Db } from '../schema/tables';
import { MAX_PASSWORD_LENGTH, verifyPassword } from './password';
import { endSession, openSession, setSessionCookie } from './sessions';
import { findOperator, nameKey } from './store';
import { Throttle } from './throttle';

export const credentials = z.object({
  name: text(MAX_NAME_LENGTH),
  password: text(MAX_PASSWORD_LENGTH),
});

/** Leaves half of Node's four worker threads to the files that the pages are read from. */
const CHECKS_AT_ONCE = 2;
const MAX_CHECKS_WAITING = 30;

interface Options {
  db: Db;
  journal: ShopJournal;
  now: () => number;
}

const toWireSession = ({ isSignInRequired, session }: Caller): WireSession => ({
  required: isSignInRequired,
  operator: session && { name: session.operator.name },
});

export const sessionRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, journal, now }) => {
  const throttle = new Throttle(now);
  const inTurn = pLimit(CHECKS_AT_ONCE);
  const config = FOR_ANYONE;
  const response = { 200: wireSession };
  const signOut = ({ session }: Caller) =>
    session && journal.write((tx) => endSession(tx, session));

  app.get('/session', { config, schema: { response } }, ({ caller }) => toWireSession(caller));

  app.post(
    '/session',
    { config, schema: { body: credentials, response } },
    async ({ body: { name, password }, ip, caller }, reply) => {
      if (inTurn.pendingCount >= MAX_CHECKS_WAITING) throw new Failure('rate_limited');
      const attempt = throttle.begin(ip, nameKey(name));
      if ('waitMs' in attempt) {
        reply.header('retry-after', Math.ceil(attempt.waitMs / 1000));
        throw new Failure(
          'rate_limited',
          `Слишком много попыток входа. Попробуйте через ${Math.ceil(attempt.waitMs / 60_000)} мин.`,
        );
      }

      const session = await inTurn(async () => {
        const operator = await findOperator(db, name);
        const isRight = await verifyPassword(password, operator?.password_hash);
        if (!operator || !isRight) return null;
        attempt.forgive();
        return journal.write((tx) => openSession(tx, operator));
      });
      if (!session) throw new Failure('wrong_credentials');

      await signOut(caller);
      setSessionCookie(reply, session.token);
      return toWireSession({ isSignInRequired: true, session });
    },
  );

  app.delete('/session', { config, schema: { response } }, async ({ caller }, reply) => {
    await signOut(caller);
    setSessionCookie(reply, null);
    return toWireSession({ ...caller, session: null });
  });
};
