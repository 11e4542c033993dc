import { detailsIn } from '../../../src/client/features/inbox/chat-store/chat-store.machine';
import { listOf } from '../../../src/client/model/paging.machine';
import type { UnsentMessage } from '../../../src/client/model/message';
import { CHAT_IDS } from './model-server';
import { treeOf, type World } from './world';

const copiesOf = (text: string, texts: string[]) => texts.filter((one) => one === text).length;

/** What each conversation shows, open or cached. */
const screensOf = ({ tab }: World) =>
  [...tab.inbox().conversations].map(([chatId, conversation]) => {
    const { history, composer, store } = conversation.getSnapshot().context;
    const list = listOf(history.getSnapshot().context.messages);
    const header = detailsIn(store.getSnapshot(), chatId);
    const unsent = tab.pending().filter(({ message }) => message.chatId === chatId);
    const bubbles = [...list.items, ...unsent.map((u) => u.message)];
    const texts = bubbles.map(({ content }) => content);
    return { chatId, history, list, header, texts, draft: composer.getSnapshot().context.draft };
  });

/** Every account's. */
const storedIn = ({ browser }: World): UnsentMessage[] => {
  const store = browser.openStore('unsent');
  return store.keys().map((key) => JSON.parse(store.read(key)));
};

function* noTypedMessageVanishes(world: World) {
  const { server, said, drafts, shown } = world;
  const stored = storedIn(world);
  for (const [text, { chatId, discarded }] of said) {
    if (discarded || server.textsIn(chatId).includes(text)) continue;
    if (!stored.some(({ content }) => content === text))
      yield `"${text}" is neither sent nor stored`;
  }
  for (const { chatId, history, list, texts, draft } of screensOf(world)) {
    if (draft !== (drafts.get(chatId) ?? '')) yield `the draft of ${chatId} became "${draft}"`;

    const isComplete =
      ['fresh', 'stale'].includes(history.getSnapshot().value.messages) && !list.hasGap;
    for (const [text, one] of said) {
      if (one.chatId !== chatId || one.discarded || texts.includes(text)) continue;
      // What another tab or account wrote may have yet to reach this one.
      if (one.isElsewhere || one.operator !== world.operator) continue;
      if (isComplete || shown.get(history)?.includes(text)) yield `"${text}" left the screen`;
    }
    shown.set(history, texts);
  }
}

function* noneIsSentTwice(world: World) {
  const { setting, server, said } = world;
  for (const [text, { chatId, warnedRetries }] of said) {
    const copies = copiesOf(text, server.textsIn(chatId));
    const allowed = setting === 'basic' ? 1 + warnedRetries : 1;
    if (copies > allowed) yield `the customer got "${text}" ${copies} times`;
  }
  // A Basic server gives nothing by which to match its copy of a message with the tab's own.
  if (setting === 'basic') return;
  for (const { chatId, texts } of screensOf(world)) {
    if (new Set(texts).size < texts.length) yield `${chatId} shows a message twice`;
  }
}

function* notesAreKeptApart({ browser, server, notes }: World) {
  const store = browser.openStore('note');
  const stored = store.keys().map((key) => JSON.parse(store.read(key)).content);
  for (const [text, chatId] of notes) {
    const copies = server.messagesIn(chatId).filter(({ content }) => content === text);
    if (copies.length === 0 && !stored.includes(text)) yield `the note "${text}" is lost`;
    if (copies.length > 1) yield `the note "${text}" was saved twice`;
    if (copies.some(({ internal }) => !internal)) yield `the note "${text}" went to the customer`;
  }
}

function* noneIsReordered({ server, said }: World) {
  const typed = [...said.keys()];
  for (const chatId of CHAT_IDS) {
    const latest = new Map<string, string>();
    for (const text of new Set(server.textsIn(chatId))) {
      const one = said.get(text);
      if (!one || one.discarded || one.hasLeftQueue) continue;
      const before = latest.get(one.operator);
      if (before && typed.indexOf(before) > typed.indexOf(text))
        yield `"${before}" overtook "${text}"`;
      latest.set(one.operator, text);
    }
  }
}

function* notSentIsKnown({ tabs, server, said }: World) {
  const denied = tabs
    .flatMap((tab) => tab.pending())
    .filter(({ delivery }) =>
      ['waiting', { stuck: 'failed' }].some((state) =>
        delivery.getSnapshot().matches(state as never),
      ),
    )
    .map(({ message }) => message.content);
  for (const [text, { chatId, discarded }] of said) {
    const isDenied = discarded === 'silently' || denied.includes(text);
    if (isDenied && server.textsIn(chatId).includes(text))
      yield `"${text}" arrived, though called unsent`;
  }
}

function* eachWritesAsThemselves({ setting, tab, server, said, operator }: World) {
  if (setting === 'basic') return;
  for (const { content } of tab.pending().map(({ message }) => message)) {
    if (said.get(content)?.operator !== operator) yield `${operator} is shown "${content}"`;
  }
  for (const { content, authorName } of CHAT_IDS.flatMap(server.messagesIn)) {
    if (authorName !== said.get(content)?.operator) yield `"${content}" went as ${authorName}`;
  }
}

function* nothingIsSettledUnseen({ server, said, seen }: World) {
  for (const { text, reply } of server.settled) {
    if (!(reply ? said.get(reply)!.seen : seen).has(text)) yield `"${text}" was settled unseen`;
  }
}

/** Notes what excuses a message later, while it can still be observed. */
export function observe(world: World) {
  const { setting, said, tabs, otherTab } = world;
  for (const { message } of otherTab?.pending() ?? [])
    said.get(message.content)!.isElsewhere = true;
  // Extended lets only a refused reply be passed. Basic, which repeats nothing unasked, lets any.
  for (const { content } of storedIn(world)) {
    const isSending = tabs.some((tab) =>
      tab.unsent().some(([text, state]) => text === content && state === 'sending'),
    );
    if (setting === 'basic' ? !isSending : world.network.refused.has(content)) {
      said.get(content)!.hasLeftQueue = true;
    }
  }
}

function* noChatShowsAnothers(world: World) {
  const open = world.tab.inbox().open?.getSnapshot().context.chatId ?? null;
  if (open !== world.openChatId()) yield `${open} is open in place of ${world.openChatId()}`;

  function* strangers(chatId: string, texts: string[]) {
    for (const text of texts) if (!text.startsWith(`${chatId}:`)) yield `"${text}" is in ${chatId}`;
  }
  for (const chatId of CHAT_IDS) yield* strangers(chatId, world.server.textsIn(chatId));
  for (const { chatId, texts, header } of screensOf(world)) {
    yield* strangers(chatId, texts);
    if ((header.id ?? chatId) !== chatId) yield `${chatId} has the header of ${header.id}`;
  }
}

function* everyRowHasItsChat({ tab }: World) {
  if (tab.rows().includes(undefined!)) yield 'the list has a row whose chat is not in the store';
}

function* noActorIsStrayOrCrashed({ tabs, actors }: World) {
  const inTree = new Set(tabs.flatMap((tab) => treeOf(tab.actor).map(([, actor]) => actor)));
  for (const actor of actors) {
    const { status } = actor.getSnapshot();
    if (status === 'active' && !inTree.has(actor)) yield `${actor.id} runs outside the tree`;
    // A request that fails ends in `error` too, which is how its machine hears of it.
    if (status === 'error' && 'machine' in actor.getSnapshot()) yield `${actor.id} crashed`;
  }
}

/** Each invariant yields a sentence for every way in which it is broken. */
export const violations = (world: World) =>
  [
    noActorIsStrayOrCrashed,
    noTypedMessageVanishes,
    noneIsSentTwice,
    notesAreKeptApart,
    noneIsReordered,
    notSentIsKnown,
    eachWritesAsThemselves,
    nothingIsSettledUnseen,
    noChatShowsAnothers,
    everyRowHasItsChat,
  ].flatMap((invariant) => [...invariant(world)].map((fault) => `${invariant.name}: ${fault}`));
