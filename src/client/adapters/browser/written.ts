import * as z from 'zod/mini';
import { draftExtrasText, readDraftExtras, unsentIn } from '../../../browser/extras';
import { readJson, type TextStore } from '../../../browser/storage';
import type { BrowserPorts } from '../../model/ports/ports';

const storedMessage = z.object({
  clientId: z.string(),
  chatId: z.string(),
  content: z.string(),
  aiEnabled: z.boolean(),
  createdAt: z.number(),
  seen: z.optional(z.object({ seenUpTo: z.string(), seenEdit: z.number() })),
  operatorId: z.optional(z.string()),
  status: z.enum(['queued', 'sending', 'failed', 'unknown']),
});

const storedNote = z.object({ content: z.string(), clientId: z.optional(z.string()) });

/** Only our server has accounts or erases chats, and its ids hold no `@`. */
const chatIdOf = (key: string): string => key.replace(/@.*/, '');

/** Keeps what operators have written and not yet sent, each account's apart from the others'. */
export function openWritten(
  open: (name: string) => TextStore,
  isExtended: boolean,
): Pick<BrowserPorts, 'drafts' | 'unsent' | 'writers'> {
  const [account, texts, extras] = [open('account'), open('draft'), open('photo')];
  const [messages, notes] = [open('unsent'), open('note')];
  const [orders, sheetOrders] = [open('order'), open('sheet-order')];
  const byChat = [texts, extras, notes, orders, sheetOrders];
  const unsent = unsentIn(messages, storedMessage, ({ createdAt }) => createdAt);
  let current = (isExtended && account.read('id')) || null;
  const keyOf = (chatId: string): string => (current === null ? chatId : `${chatId}@${current}`);

  function takeOver(store: TextStore, merge: (own: string, taken: string) => string): void {
    for (const key of store.keys().filter((key) => key === chatIdOf(key))) {
      const [own, taken] = [store.read(keyOf(key)), store.read(key)];
      store.write(key, '');
      store.write(keyOf(key), own ? merge(own, taken) : taken);
    }
  }

  return {
    drafts: {
      read: (chatId) => texts.read(keyOf(chatId)),
      write: (chatId, text) => texts.write(keyOf(chatId), text),
      readNote: (chatId) => readJson(notes.read(keyOf(chatId)), storedNote),
      writeNote: (chatId, note) => notes.write(keyOf(chatId), note ? JSON.stringify(note) : ''),
      readOrder: (chatId) => orders.read(keyOf(chatId)),
      writeOrder: (chatId, text) => orders.write(keyOf(chatId), text),
      readSheetOrder() {
        const key = sheetOrders.keys().find((key) => key === keyOf(chatIdOf(key)));
        return key === undefined ? '' : sheetOrders.read(key);
      },
      writeSheetOrder: (chatId, text) => sheetOrders.write(keyOf(chatId), text),
      readExtras: (chatId) => readDraftExtras(extras.read(keyOf(chatId))),
      writeExtras: (chatId, own) => extras.write(keyOf(chatId), draftExtrasText(own)),
    },
    unsent: {
      ...unsent,
      all: () => unsent.all().filter(({ operatorId = null }) => operatorId === current),
      mark(clientId, status) {
        const message = unsent.get(clientId);
        if (message) unsent.add({ ...message, status });
      },
      watch: (listener) => messages.watch(listener),
    },
    writers: {
      current: () => current,
      switchTo(operatorId) {
        if (operatorId !== current) account.write('id', operatorId ?? '');
        current = operatorId;
        if (operatorId === null) return;
        takeOver(texts, (own, taken) => `${own}\n${taken}`);
        for (const store of [extras, notes, orders, sheetOrders]) takeOver(store, (own) => own);
        for (const message of unsent.all()) {
          if (message.operatorId === undefined) unsent.add({ ...message, operatorId });
        }
      },
      chatIds: () => [
        ...new Set([
          ...byChat.flatMap((store) => store.keys().map(chatIdOf)).filter(Boolean),
          ...unsent.all().map(({ chatId }) => chatId),
        ]),
      ],
      forgetChat(chatId) {
        for (const store of byChat) {
          for (const key of store.keys()) if (chatIdOf(key) === chatId) store.write(key, '');
        }
        for (const message of unsent.all()) {
          if (message.chatId === chatId) unsent.remove(message.clientId);
        }
      },
    },
  };
}
