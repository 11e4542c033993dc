import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { siteUnreadQuery, visitorPhone } from '../../../contract/requests';
import { sitePhone, sitePhoneOffer, siteUnread } from '../../../contract/site';
import { Failure } from '../../platform/http/failure';
import { FOR_ANYONE, FOR_VISITORS, FROM_ANY_SITE } from '../../platform/http/guard';
import { refreshCustomer } from '../../shop/chats/edit';
import { findChatAt } from '../../shop/chats/store';
import type { ShopJournal } from '../../shop/events';
import type { Db } from '../../shop/schema/tables';
import { phonesLimit } from './limits';
import { visitorOf } from './visitors';

/** The badge has room for two digits, and the count reads no more rows than that. */
const MAX_UNREAD = 99;

/** What surrounds a visitor's conversation: the launcher's badge, and the offer to leave a phone. */
export const widgetRoutes: FastifyPluginAsyncZod<{ db: Db; journal: ShopJournal }> = async (
  app,
  { db, journal },
) => {
  // The CORS plugin answers the preflight, by this route's `config`.
  app.options(
    '/unread',
    { config: { ...FOR_ANYONE, ...FROM_ANY_SITE }, schema: { hide: true } },
    () => '',
  );

  app.get(
    '/unread',
    {
      config: { ...FOR_VISITORS, ...FROM_ANY_SITE },
      schema: { querystring: siteUnreadQuery, response: { 200: siteUnread } },
    },
    async (request) => {
      const { after = 0 } = request.query;
      const chat = await findChatAt(db, visitorOf(request));
      if (!chat) return { count: 0 };
      const latest = await db
        .selectFrom('messages')
        .select('is_inbound')
        .where('chat_id', '=', chat.id)
        .where('id', '>', after)
        .orderBy('id', 'desc')
        .limit(MAX_UNREAD)
        .execute();
      return { count: latest.filter(({ is_inbound }) => !is_inbound).length };
    },
  );

  app.get(
    '/phone',
    { config: FOR_VISITORS, schema: { response: { 200: sitePhoneOffer } } },
    async (request) => {
      const chat = await findChatAt(db, visitorOf(request));
      return { isWanted: Boolean(chat?.handoff_reason && !chat.phone) };
    },
  );

  app.post(
    '/phone',
    {
      config: { ...FOR_VISITORS, rateLimit: phonesLimit },
      schema: { body: visitorPhone, response: { 200: sitePhone } },
    },
    (request) =>
      journal.write(async (tx) => {
        const chat = await findChatAt(tx.db, visitorOf(request));
        if (!chat) throw new Failure('chat_not_found');
        await refreshCustomer(tx, chat, request.body);
        return request.body;
      }),
  );
};
