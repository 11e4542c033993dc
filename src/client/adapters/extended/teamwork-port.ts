import * as z from 'zod/mini';
import { wireChat } from '../../../contract/chat';
import { wireMessage } from '../../../contract/message';
import { wireOperator } from '../../../contract/session';
import type { ChatFilter } from '../../model/chat';
import type { TeamworkPort } from '../../model/ports/teamwork';
import { chatPath } from '../http/http';
import type { Api } from './api';
import { chatFromWire, messageFromWire } from './from-wire';

function queryOf(view: ChatFilter['view']): Record<string, string> {
  if (view === 'all') return {};
  if (view === 'waiting') return { waiting: 'true' };
  return view === 'mine' ? { status: 'open', assignee: 'me' } : { status: view };
}

export const createTeamworkPort = (api: Api): TeamworkPort => ({
  async list({ view, channel, tag, q }, page, signal) {
    const query = {
      ...queryOf(view),
      ...(channel && { channel }),
      ...(tag && { tag }),
      ...(q && { q }),
    };
    const { items, next } = await api.page(wireChat, { path: '/chats', query, page, signal });
    return { items: items.map(chatFromWire), next };
  },
  tags: (signal) => api.call(z.array(z.string()), { path: '/tags', signal }),
  staff: (signal) => api.call(z.array(wireOperator), { path: '/operators', signal }),
  change: async (chatId, body) =>
    chatFromWire(await api.call(wireChat, { method: 'PATCH', path: chatPath(chatId), body })),
  async close(chats) {
    const request = { method: 'POST', path: '/chats/close', body: { chats } } as const;
    return (await api.call(z.array(wireChat), request)).map(chatFromWire);
  },
  async addNote(chatId, note, writer) {
    const operatorId = writer ?? undefined;
    const [path, body] = [`${chatPath(chatId)}/notes`, { ...note, operatorId }];
    return messageFromWire(await api.call(wireMessage, { method: 'POST', path, body, operatorId }));
  },
});
