import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import * as z from 'zod/mini';
import { isGoodName, isGoodPassword, PASSWORD_RULE, tidyName } from '../../../contract/account';
import { MAX_NAME_LENGTH } from '../../../contract/limits';
import { string } from '../../../contract/requests';
import { role, wireOperator } from '../../../contract/session';
import { Failure } from '../../platform/http/failure';
import {
  FOR_OPERATORS,
  FOR_OWNERS,
  isLockedOut,
  requireOwner,
  type Caller,
  type Operator,
} from '../../platform/http/guard';
import { followAccounts } from '../chats/assignee';
import type { ShopJournal, ShopStorage, Tx } from '../events';
import type { Db } from '../schema/tables';
import { announceShop } from '../settings/store';
import type { HashQueue } from './hash-queue';
import { findCaller, openSession, setSessionCookie } from './sessions';
import {
  addOperator,
  changePassword,
  findOperator,
  listOperators,
  removeOperator,
  requireOperator,
  toWireOperator,
  updateOperator,
} from './store';

const newOperator = z.object({
  name: string.check(
    z.refine(isGoodName, `должно содержать от 1 до ${MAX_NAME_LENGTH} символов, без невидимых`),
    z.overwrite(tidyName),
  ),
  password: string.check(z.refine(isGoodPassword, `должно быть ${PASSWORD_RULE}`)),
  role: z.optional(z.enum(role.options, 'должно быть owner или operator')),
});
const operatorPatch = z.partial(newOperator);
type Patch = z.infer<typeof operatorPatch>;

const NO_SIGN_IN_SCREEN =
  'При EXTENDED_API=off в приложении нет экрана входа, поэтому учётную запись создать нельзя.';

/** An operator may change their own password, and nothing else. */
function requireRightTo({ name, role }: Patch, id: string, caller: Caller): void {
  const own = caller.session?.operator;
  const isOwnPassword =
    String(own?.id) === id &&
    (name ?? own?.name) === own?.name &&
    (role ?? own?.role) === own?.role;
  if (!isOwnPassword) requireOwner(caller);
}

async function requireAnotherOwner(db: Db, leaving: Operator): Promise<void> {
  const owners = (await listOperators(db)).filter(({ role }) => role === 'owner');
  if (owners.length === 1 && owners[0]?.id === leaving.id) throw new Failure('last_owner');
}

interface Options {
  db: Db;
  journal: ShopJournal;
  storage: ShopStorage;
  hashes: HashQueue;
  extendedApi: boolean;
}

export const operatorRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, storage, hashes, extendedApi } = options;
  const response = { 200: wireOperator };
  const params = z.object({ id: string });

  /**
   * Hands `work` the caller as they are inside the write: they may have been removed or demoted
   * while it waited. Shutting somebody out must work on a full disk too.
   */
  const writeAs = <Result>(
    caller: Caller,
    work: (tx: Tx, current: Caller) => Promise<Result>,
  ): Promise<Result> =>
    storage.usingReserve(async () => {
      const written = await journal.write(async (tx) => {
        const current = await findCaller(tx.db, caller.session?.token, tx.now);
        if (isLockedOut(current)) throw new Failure('unauthorized');
        const result = await work(tx, current);
        // Open Settings read the staff anew on any news of the shop.
        await announceShop(tx);
        return result;
      });
      await followAccounts(journal);
      return written;
    });

  app.get(
    '/operators',
    { config: FOR_OPERATORS, schema: { response: { 200: z.array(wireOperator) } } },
    async () => (await listOperators(db)).map(toWireOperator),
  );

  app.post(
    '/operators',
    { config: FOR_OWNERS, schema: { body: newOperator, response } },
    async ({ body: { name, password, role = 'operator' }, caller }, reply) => {
      if (!extendedApi) throw new Failure('setting_locked', NO_SIGN_IN_SCREEN);
      const hash = await hashes.hash(password, caller.session?.operator.id);
      const { added, session } = await writeAs(caller, async (tx, current) => {
        requireOwner(current);
        const isFirst = !current.isSignInRequired;
        const added = await addOperator(tx, name, hash, isFirst ? 'owner' : role);
        if (!added) throw new Failure('name_taken');
        return { added, session: isFirst && (await openSession(tx, added)) };
      });
      if (session) setSessionCookie(reply, session.token);
      return toWireOperator(added);
    },
  );

  app.patch(
    '/operators/:id',
    { config: FOR_OPERATORS, schema: { params, body: operatorPatch, response } },
    async ({ params: { id }, body, caller }) => {
      requireRightTo(body, id, caller);
      await requireOperator(db, id);
      const hash = body.password && (await hashes.hash(body.password, caller.session?.operator.id));
      return writeAs(caller, async (tx, current) => {
        requireRightTo(body, id, current);
        const before = await requireOperator(tx.db, id);
        const after = {
          id: before.id,
          name: body.name ?? before.name,
          role: body.role ?? before.role,
        };
        if (after.role !== 'owner') await requireAnotherOwner(tx.db, before);
        const namesake = await findOperator(tx.db, after.name);
        if (namesake && namesake.id !== after.id) throw new Failure('name_taken');

        await updateOperator(tx, after);
        if (hash) await changePassword(tx, after.id, hash, current.session?.token);
        await tx.raise({ type: 'account.changed' });
        return toWireOperator(after);
      });
    },
  );

  app.delete(
    '/operators/:id',
    { config: FOR_OWNERS, schema: { params, response } },
    ({ params: { id }, caller }) =>
      writeAs(caller, async (tx, current) => {
        requireOwner(current);
        const operator = await requireOperator(tx.db, id);
        await requireAnotherOwner(tx.db, operator);
        await removeOperator(tx, operator.id);
        await tx.raise({ type: 'account.changed' });
        return toWireOperator(operator);
      }),
  );
};
