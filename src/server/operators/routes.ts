import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wireSession, type WireSession } from '../../contract/session';
import type { Db } from '../db/tables';
import { Failure } from '../http/failure';
import type { Caller } from './access';
import { setSessionCookie } from './cookie';
import { credentials } from './credentials';
import { HashQueue } from './hash-queue';
import { verifyPassword } from './password';
import { endSession, openSession } from './sessions';
import { findOperator, nameKey } from './store';
import { Throttle } from './throttle';

interface Options {
  db: Db;
  now: () => number;
}

const toWireSession = ({ isSignInRequired, session }: Caller): WireSession => ({
  required: isSignInRequired,
  operator: session && { name: session.name },
});

export const sessionRoutes: FastifyPluginAsyncZod<Options> = async (app, { db, now }) => {
  const throttle = new Throttle(now);
  const hashing = new HashQueue();
  const config = { isPublic: true };
  const response = { 200: wireSession };

  app.get('/session', { config, schema: { response } }, ({ caller }) => toWireSession(caller));

  app.post(
    '/session',
    { config, schema: { body: credentials, response } },
    async ({ body: { name, password }, ip, caller }, reply) => {
      if (hashing.isFull) throw new Failure('rate_limited');
      const admission = throttle.admit(ip, nameKey(name));
      if ('waitMs' in admission) {
        reply.header('retry-after', Math.ceil(admission.waitMs / 1000));
        throw new Failure(
          'rate_limited',
          `Слишком много попыток входа. Попробуйте через ${Math.ceil(admission.waitMs / 60_000)} мин.`,
        );
      }

      const session = await hashing.run(async () => {
        const operator = await findOperator(db, name);
        const isRight = await verifyPassword(password, operator?.password_hash);
        if (!operator || !isRight) return null;
        admission.forgive();
        return openSession(db, operator, now());
      });
      if (!session) throw new Failure('wrong_credentials');

      if (caller.session) await endSession(db, caller.session);
      setSessionCookie(reply, session.token);
      return toWireSession({ isSignInRequired: true, session });
    },
  );

  app.delete('/session', { config, schema: { response } }, async ({ caller }, reply) => {
    if (caller.session) await endSession(db, caller.session);
    setSessionCookie(reply, null);
    return toWireSession({ ...caller, session: null });
  });
};
