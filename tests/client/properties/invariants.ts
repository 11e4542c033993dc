import { detailsIn } from '../../../src/client/features/inbox/chat-store/chat-store.machine';
import { listOf } from '../../../src/client/model/paging.machine';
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

function* noTypedMessageVanishes(world: World) {
  const { tab, server, said, drafts, shown } = world;
  for (const [text, { chatId, isDiscarded }] of said) {
    if (isDiscarded || server.textsIn(chatId).includes(text)) continue;
    if (!tab.pending().some(({ message }) => message.content === text)) {
      yield `"${text}" is neither on the server nor in the outbox`;
    }
    if (!tab.ports.unsent.all().some(({ content }) => content === text)) {
      yield `"${text}" would not survive a reload`;
    }
  }
  for (const { chatId, history, list, texts, draft } of screensOf(world)) {
    if (draft !== (drafts.get(chatId) ?? '')) yield `the draft of ${chatId} became "${draft}"`;

    const isComplete =
      ['fresh', 'stale'].includes(history.getSnapshot().value.messages) && !list.hasGap;
    for (const [text, one] of said) {
      if (one.chatId !== chatId || one.isDiscarded || texts.includes(text)) continue;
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

function* noActorIsStrayOrCrashed({ tab, actors }: World) {
  const isTabOpen = tab.actor.getSnapshot().status === 'active';
  const inTree = new Set(isTabOpen ? treeOf(tab.actor).map(([, actor]) => actor) : []);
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
    noChatShowsAnothers,
    everyRowHasItsChat,
  ].flatMap((invariant) => [...invariant(world)].map((fault) => `${invariant.name}: ${fault}`));
