import type { Chat } from '../../model/chat';
import { provisionalCopy, type Message } from '../../model/message';
import type { ChatsPort, DemoPort } from '../../model/ports/chats';
import { DEMO_SCRIPTS, type DemoScript } from './demo-script';

const MINUTE_MS = 60_000;

interface DemoChat {
  script: DemoScript;
  aiEnabled: boolean;
  unreadCount: number;
  /** Latest first. */
  messages: Message[];
}

const demoChatOf = (script: DemoScript, now: number): DemoChat => ({
  script,
  aiEnabled: script.aiEnabled,
  unreadCount: script.unreadCount,
  messages: script.lines
    .map(([minutesAgo, author, content], index): Message => ({
      id: `${script.id}-${index}`,
      position: null,
      version: 0,
      content,
      role: author === 'customer' ? 'USER' : 'BOT',
      timestamp: now - minutesAgo * MINUTE_MS,
      author,
      status: null,
      sources: [],
      clientId: null,
    }))
    .reverse(),
});

const rowOf = ({ script, aiEnabled, unreadCount, messages: [last] }: DemoChat): Chat => ({
  id: script.id,
  position: null,
  version: 0,
  name: script.phone,
  phone: script.phone,
  contactName: script.contactName,
  aiEnabled,
  lastMessage: { content: last?.content ?? '', timestamp: last?.timestamp ?? null },
  unreadCount,
  waitingSince: null,
  assistant: null,
  channel: null,
  tags: null,
  origin: 'demo',
});

/** Answers for the three demo chats from memory, and passes every other call to the server. */
export function withDemoChats(
  server: ChatsPort,
  now: () => number,
): { chats: ChatsPort; demo: DemoPort } {
  const demos = new Map(DEMO_SCRIPTS.map((script) => [script.id, demoChatOf(script, now())]));

  const chats: ChatsPort = {
    deduplicates: server.deduplicates,
    async list(page, signal) {
      const listed = await server.list(page, signal);
      // A real chat that happens to share an id must never be answered from memory.
      for (const { id } of listed.items) demos.delete(id);
      return listed;
    },
    async details(chatId, signal) {
      const demo = demos.get(chatId);
      return demo ? rowOf(demo) : server.details(chatId, signal);
    },
    async setAi(chatId, aiEnabled) {
      const demo = demos.get(chatId);
      if (!demo) return server.setAi(chatId, aiEnabled);
      demo.aiEnabled = aiEnabled;
      return rowOf(demo);
    },
    async messages(chatId, page, signal) {
      const demo = demos.get(chatId);
      if (!demo) return server.messages(chatId, page, signal);
      demo.unreadCount = 0;
      return { items: demo.messages, next: null };
    },
    async send(message) {
      const demo = demos.get(message.chatId);
      if (!demo) return server.send(message);
      demo.messages = [provisionalCopy(message), ...demo.messages];
      return null;
    },
  };

  return {
    chats,
    demo: { chats: () => [...demos.values()].map(rowOf), has: (chatId) => demos.has(chatId) },
  };
}
