import { chatMatcher, type Chat } from '../../../src/client/model/chat';
import type { Message, NoteDraft, OutgoingMessage, Seen } from '../../../src/client/model/message';
import { aChat, aMessage, aPage, httpError, NOW } from '../../support/client/builders';
import type { Setting } from '../../support/client/fake-ports';

export const CHAT_IDS = ['a', 'b', 'c'];

/** A customer's text that nobody has answered: a new message, or an edit of an old one. */
interface Open {
  chatId: string;
  message: Message;
  isEdit: boolean;
  isRead?: boolean;
}

/**
 * A server's memory and its replies. Only in Extended does it number, deduplicate, push, know its
 * callers and settle what they say they saw.
 */
export function modelServer(setting: Setting) {
  const isOurs = setting === 'extended';
  const chats = new Map(CHAT_IDS.map((id) => [id, aChat({ id, name: `Чат ${id}` })]));
  /** Every change, oldest first. */
  const log: { chat: Chat; message?: Message }[] = [];
  const histories = new Map(CHAT_IDS.map((id) => [id, new Map<string, Message>()]));
  let open: Open[] = [];
  /** Each text that the browser has had read or answered, with the reply that did it, if one did. */
  const settled: { text: string; reply?: string }[] = [];

  const chatOf = (chatId: string) => chats.get(chatId)!;
  const rows = () => [...chats.values()].reverse();
  const messagesIn = (chatId: string) => [...histories.get(chatId)!.values()];
  const stamp = () => (isOurs ? { position: log.length + 1, version: log.length + 1 } : {});

  function change(chatId: string, fields: Partial<Chat>, message?: Message) {
    const own = open.filter((one) => one.chatId === chatId);
    const edits = own.filter(({ isEdit }) => isEdit).map(({ message }) => message.id);
    const chat = {
      ...chatOf(chatId),
      ...fields,
      unreadCount: own.filter(({ isRead }) => !isRead).length,
      editedMessageId: messagesIn(chatId).find(({ id }) => edits.includes(id))?.id,
      version: stamp().version ?? 0,
    };
    if (fields.lastMessage) chats.delete(chatId);
    chats.set(chatId, chat);
    if (message) histories.get(chatId)!.set(message.id, message);
    log.push({ chat, message });
    return chat;
  }

  function store(chatId: string, content: string, fields: Partial<Message> = {}) {
    const timestamp = NOW + log.length;
    const message = aMessage({ id: `m${log.length}`, content, timestamp, ...stamp(), ...fields });
    if (message.role === 'USER') open.push({ chatId, message, isEdit: false });
    change(chatId, { position: message.position, lastMessage: { content, timestamp } }, message);
    return message;
  }

  /** As on our server, whoever does not say what they saw has seen everything. */
  function coveredBy(chatId: string, seen: Seen | undefined, reply?: string) {
    const upTo = messagesIn(chatId).find(({ id }) => id === seen?.seenUpTo)?.position ?? 0;
    const covered = open
      .filter((one) => one.chatId === chatId)
      .filter(({ message, isEdit }) =>
        !seen ? true : isEdit ? message.version <= seen.seenEdit : message.position! <= upTo,
      );
    if (isOurs) settled.push(...covered.map(({ message }) => ({ text: message.content, reply })));
    return covered;
  }

  const close = (covered: Open[]) => void (open = open.filter((one) => !covered.includes(one)));

  for (const chatId of CHAT_IDS) store(chatId, `${chatId}: hello`);

  /** `caller` is the account whose cookie the request carried. */
  const repliesTo = (caller: string) => ({
    readSession: () => ({ required: true, operator: { id: caller, name: caller } }),
    list: () => aPage(rows()),
    find: (query: string) => aPage(rows().filter(chatMatcher(query))),
    details: chatOf,
    messages: (chatId: string) => aPage(messagesIn(chatId).reverse()),
    setAi(chatId: string, aiEnabled: boolean) {
      const chat = change(chatId, { aiEnabled });
      return isOurs ? chat : null;
    },
    markRead(chatId: string, seen: Seen) {
      for (const one of coveredBy(chatId, seen)) one.isRead = true;
      return change(chatId, {});
    },
    dismissWait(chatId: string, seen: Seen) {
      close(coveredBy(chatId, seen));
      return change(chatId, {});
    },
    changeChat(chatId: string, seen: Seen) {
      close(coveredBy(chatId, seen));
      return change(chatId, { status: 'done' });
    },
    addNote(chatId: string, { content, clientId }: NoteDraft, operatorId: string | null) {
      if ((operatorId ?? caller) !== caller)
        return httpError(401, 'Чужая заметка.', 'unauthorized');
      const stored = messagesIn(chatId).find((message) => message.clientId === clientId);
      if (stored) return stored;
      const fields = { id: `m${log.length}`, content, clientId, ...stamp() };
      const note = aMessage({ ...fields, author: 'operator', internal: 'note' });
      change(chatId, {}, note);
      return note;
    },
    send({ chatId, content, clientId, seen, operatorId = caller }: OutgoingMessage) {
      if (operatorId !== caller) return httpError(401, 'Чужой ответ.', 'unauthorized');
      const stored = messagesIn(chatId).find((message) => message.clientId === clientId);
      if (stored) return stored;
      close(coveredBy(chatId, seen, content));
      if (isOurs)
        return store(chatId, content, { author: 'operator', authorName: caller, clientId });
      store(chatId, content, { author: null });
      return null;
    },
  });

  return {
    repliesTo,
    log,
    settled,
    messagesIn,
    customerWrites: (chatId: string, text: string) => void store(chatId, text),
    customerEdits(chatId: string, place: number, content: string) {
      const own = messagesIn(chatId).filter(({ role }) => role === 'USER');
      const before = own.at(place % own.length)!;
      const earlierContents = [...(before.earlierContents ?? []), before.content];
      const message = { ...before, content, earlierContents, version: log.length + 1 };
      close(open.filter((one) => one.message.id === before.id));
      open.push({ chatId, message, isEdit: true });
      change(chatId, {}, message);
    },
    /** The assistant, or a colleague at another computer, answers all that is open. */
    otherAnswers(chatId: string, text: string, author: 'assistant' | 'operator') {
      close(open.filter((one) => one.chatId === chatId));
      store(chatId, text, { author });
    },
    textsIn: (chatId: string) => messagesIn(chatId).map(({ content }) => content),
  };
}

export type ModelServer = ReturnType<typeof modelServer>;
