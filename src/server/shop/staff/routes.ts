import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { MAX_PASSWORD_LENGTH } from '../../../contract/account';
import { MAX_NAME_LENGTH } from '../../../contract/limits';
import { text } from '../../../contract/requests';
import { wireSession, type WireSession } from '../../../contract/session';
import { Failure } from '../../platform/http/failure';
import { FOR_ANYONE, type Caller } from '../../platform/http/guard';
import type { ShopJournal, ShopStorage } from '../events';
import type { Db } from '../schema/tables';
import type { HashQueue } from './hash-queue';
import { verifyPassword } from './password';
import { endSession, openSession, setSessionCookie } from './sessions';
import { findOperator, nameKey, toWireOperator } from './store';
import { Throttle } from './throttle';

const credentials = z.object({
  name: text(MAX_NAME_LENGTH),
  password: text(MAX_PASSWORD_LENGTH),
});

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  hashes: HashQueue;
  now: () => number;
}

const toWireSession = ({ isSignInRequired, session }: Caller): WireSession => ({
  required: isSignInRequired,
  operator: session && toWireOperator(session.operator),
});

export const sessionRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, storage, hashes, now } = options;
  const throttle = new Throttle(now);
  const config = FOR_ANYONE;
  const response = { 200: wireSession };
  const signOut = ({ session }: Caller) =>
    session && storage.usingReserve(() => journal.write((tx) => endSession(tx, session)));

  app.get('/session', { config, schema: { response } }, ({ caller }) => toWireSession(caller));

  app.post(
    '/session',
    { config, schema: { body: credentials, response } },
    async ({ body: { name, password }, ip, caller }, reply) => {
      if (hashes.isFull) throw new Failure('rate_limited');
      const attempt = throttle.begin(ip, nameKey(name));
      if ('waitMs' in attempt) {
        reply.header('retry-after', Math.ceil(attempt.waitMs / 1000));
        throw new Failure(
          'rate_limited',
          `Слишком много попыток входа. Попробуйте через ${Math.ceil(attempt.waitMs / 60_000)} мин.`,
        );
      }

      const session = await hashes.inTurn(async () => {
        const operator = await findOperator(db, name);
        const isRight = await verifyPassword(password, operator?.password_hash);
        if (!operator || !isRight) return null;
        attempt.forgive();
        return storage.usingReserve(() => journal.write((tx) => openSession(tx, operator)));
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
