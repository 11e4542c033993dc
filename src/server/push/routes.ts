import { ECDH } from 'node:crypto';
import type { RateLimitOptions } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { wirePush, wirePushOutcome, type WirePush } from '../../contract/push';
import { pushPreferencesPatch, pushSubscription } from '../../contract/push-requests';
import { Failure } from '../platform/http/failure';
import { FOR_OPERATORS, type Session } from '../platform/http/guard';
import type { ShopJournal, Tx } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import { readShopSettings } from '../shop/settings/store';
import { findCaller } from '../shop/staff/sessions';
import { addDevice, changePreferences, findDevice, readPreferences, removeDevice } from './devices';
import type { PushSender } from './sender';
import type { PushService } from './service';

const BAD_ENDPOINT = 'Поле «endpoint» должно быть общедоступным адресом https.';
const BAD_KEY = 'Поле «p256dh» должно быть открытым ключом P-256.';
/** For a shop with no https address to name. */
const NO_CONTACT = 'mailto:prilavok@example.org';

const testsLimit: RateLimitOptions = {
  max: 10,
  timeWindow: '1 minute',
  errorResponseBuilder: () => new Failure('rate_limited'),
};

interface Options {
  db: Db;
  journal: ShopJournal;
  now: () => number;
  service: PushService;
  sender: PushSender;
}

function requireSession({ caller: { session } }: FastifyRequest): Session {
  if (!session) throw new Failure('account_needed');
  return session;
}

function requireCurvePoint(key: string): void {
  try {
    ECDH.convertKey(key, 'prime256v1', 'base64url');
  } catch {
    throw new Failure('invalid_request', BAD_KEY);
  }
}

/** The guard has already held `Origin` to the shop's own. */
const contactOf = ({ server, headers }: FastifyRequest): string =>
  [server.outside.publicUrl, headers.origin].find((url) => url?.startsWith('https:')) ?? NO_CONTACT;

export const pushRoutes: FastifyPluginAsyncZod<Options> = async (app, options) => {
  const { db, journal, now, service, sender } = options;
  const config = FOR_OPERATORS;
  const response = { 200: wirePush };

  const read = async (session: Session): Promise<WirePush> => ({
    publicKey: await service.publicKey(),
    endpoint: (await findDevice(db, session, now()))?.endpoint ?? null,
    preferences: await readPreferences(db, session.operator.id),
    isOwner: session.operator.role === 'owner',
    timezone: (await readShopSettings(db)).timezone,
  });

  async function change(
    request: FastifyRequest,
    work: (tx: Tx, session: Session) => Promise<void>,
  ): Promise<WirePush> {
    const session = requireSession(request);
    await journal.write(async (tx) => {
      // It may have ended while the write waited.
      const current = await findCaller(tx.db, session.token, tx.now);
      if (!current.session) throw new Failure('unauthorized');
      await work(tx, session);
    });
    return read(session);
  }

  app.get('/push', { config, schema: { response } }, (request) => read(requireSession(request)));

  app.patch(
    '/push/preferences',
    { config, schema: { body: pushPreferencesPatch, response } },
    (request) =>
      change(request, (tx, { operator }) => changePreferences(tx, operator.id, request.body)),
  );

  app.put('/push/device', { config, schema: { body: pushSubscription, response } }, (request) => {
    const { body } = request;
    if (!service.allows(body.endpoint)) throw new Failure('invalid_request', BAD_ENDPOINT);
    requireCurvePoint(body.keys.p256dh);
    return change(request, (tx, session) => addDevice(tx, session, body, contactOf(request)));
  });

  app.delete('/push/device', { config, schema: { response } }, (request) =>
    change(request, async (tx, session) => {
      const device = await findDevice(tx.db, session, tx.now);
      if (device) await removeDevice(tx, device.id);
    }),
  );

  app.post(
    '/push/test',
    {
      config: { ...config, rateLimit: testsLimit },
      schema: { response: { 200: wirePushOutcome } },
    },
    async (request) => {
      const device = await findDevice(db, requireSession(request), now());
      return device ? sender.sendTest(device) : { outcome: 'gone' as const, status: null };
    },
  );
};
