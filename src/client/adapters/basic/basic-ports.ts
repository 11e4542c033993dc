import type { ChatsPort } from '../../model/ports/chats';
import type { ServerPorts } from '../../model/ports/ports';
import { withDemoChats } from '../demo/demo-chats';
import { chatPath, createHttp, type Http } from '../http/http';
import { createMemoryGuide } from './memory-guide';
import { parseChats, parseDetails, parseMessages } from './parse-replies';

/** Exactly the specification's five calls, with no extra query, field or header. */
export const createBasicChats = (http: Http): ChatsPort => ({
  deduplicates: false,
  async list(_page, signal) {
    const { text } = await http({ path: '/chats', signal });
    return { items: parseChats(text), next: null };
  },
  async details(chatId, signal) {
    const { text } = await http({ path: chatPath(chatId), signal });
    return parseDetails(text);
  },
  async setAi(chatId, aiEnabled) {
    await http({ method: 'PATCH', path: chatPath(chatId), body: { aiEnabled } });
    return null;
  },
  async messages(chatId, _page, signal) {
    const { text } = await http({ path: `${chatPath(chatId)}/messages`, signal });
    return { items: parseMessages(text).reverse(), next: null };
  },
  async send({ chatId, content, aiEnabled }) {
    await http({ method: 'POST', path: '/messages', body: { chatId, content, aiEnabled } });
    return null;
  },
});

/** Basic, which turns into Demo when no server answers. */
export const createBasicPorts = (apiBase: string, now: () => number): ServerPorts => ({
  ...withDemoChats(createBasicChats(createHttp(apiBase)), now),
  guide: createMemoryGuide(),
});
