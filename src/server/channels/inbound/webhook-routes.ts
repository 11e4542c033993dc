import type { FastifyError, FastifyPluginAsync } from 'fastify';
import { sendFailure } from '../../platform/http/error-handler';
import { Failure } from '../../platform/http/failure';
import { FOR_ANYONE } from '../../platform/http/guard';
import type { Health } from '../health';
import type { Update, Webhook } from '../messenger';

const MAX_WEBHOOK_MB = 4;

export interface Receiver {
  webhook: Webhook;
  /** Resolves once they are on disk. */
  intake(updates: Update[]): Promise<void>;
  health: Pick<Health, 'signatureChecked'>;
}

interface Options {
  /** The connected messenger of this name, if it calls a webhook. */
  findReceiver(name: string): Receiver | undefined;
}

interface Route {
  Params: { name: string };
  Querystring: Record<string, unknown>;
  Body: Buffer | undefined;
}

const unsigned = (): Failure => new Failure('unauthorized', 'Запрос не подписан мессенджером.');
const tooLarge = (): Failure =>
  new Failure('body_too_large', `Запрос не должен быть больше ${MAX_WEBHOOK_MB} МБ.`);

export const webhookRoutes: FastifyPluginAsync<Options> = async (app, { findReceiver }) => {
  function receiverOf(name: string): Receiver {
    const receiver = findReceiver(name);
    if (!receiver) throw new Failure('not_found');
    return receiver;
  }

  // A signature covers the bytes as they came.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  // Not rethrown: Fastify would send one that fails `instanceof Error` as a 200, confirming the batch.
  app.setErrorHandler<FastifyError>((error, request, reply) => {
    const cause = error.code === 'FST_ERR_CTP_BODY_TOO_LARGE' ? tooLarge() : error;
    return sendFailure(cause, request, reply);
  });

  const options = { config: FOR_ANYONE, bodyLimit: MAX_WEBHOOK_MB * 1024 * 1024 };

  app.get<Route>('/webhooks/:name', options, async ({ params, query }, reply) => {
    const challenge = receiverOf(params.name).webhook.verify?.(query) ?? null;
    if (challenge === null) throw unsigned();
    return reply.type('text/plain; charset=utf-8').send(challenge);
  });

  app.post<Route>('/webhooks/:name', options, async ({ params, body, headers }) => {
    const { webhook, intake, health } = receiverOf(params.name);
    const updates = webhook.read(body ?? Buffer.alloc(0), headers);
    await health.signatureChecked(updates !== null);
    if (updates === null) throw unsigned();
    await intake(updates);
    return { ok: true };
  });
};
