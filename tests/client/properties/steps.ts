import fc from 'fast-check';
import { NOTHING_SEEN } from '../../../src/client/model/message';
import { anUnsent, httpError, noReply, offline } from '../../support/client/builders';
import { CHAT_IDS } from './model-server';
import { OPERATORS, type World } from './world';

interface Step {
  run(world: World): unknown;
  /** How it reads in a counterexample. */
  toString(): string;
}

function step<Arg>(
  weight: number,
  name: string,
  args: readonly Arg[],
  run: (world: World, arg: Arg) => unknown,
) {
  const arbitrary = fc.constantFrom(...args).map((arg): Step => ({
    run: (world) => run(world, arg),
    toString: () => `${name}(${arg ?? ''})`,
  }));
  return { weight, arbitrary };
}

const NOTHING = [undefined];
/** Counted round the list, so that any of them finds something; -1 is the newest. */
const PLACES = [0, 1, 2, -1];
const pick = <Item>(items: readonly Item[], place: number) => items.at(place % items.length);

function type(world: World) {
  const chatId = world.openChatId();
  if (chatId === null) return;
  const text = world.newText(chatId);
  world.drafts.set(chatId, text);
  world.tab.type(text);
}

function submit(world: World) {
  const chatId = world.openChatId();
  if (chatId === null) return;
  const text = world.drafts.get(chatId);
  if (text) world.noteSaid(text, chatId);
  world.drafts.delete(chatId);
  world.tab.submit();
}

/** Hands a reply straight to that tab's outbox, since two tabs share one stored draft. */
function sayInOtherTab(world: World, chatId: string) {
  const { otherTab } = world;
  if (!otherTab || (otherTab.ports.writers.current() ?? world.operator) !== world.operator) return;
  const content = world.newText(chatId);
  const { newId, now } = otherTab.ports;
  world.noteSaid(content, chatId);
  otherTab.inbox().outbox.send({
    type: 'message.send',
    message: anUnsent({ clientId: newId(), chatId, content, createdAt: now(), seen: NOTHING_SEEN }),
  });
}

function dismissWait(world: World) {
  const id = world.openChatId();
  if (id)
    world.tab.conversation().chatCommand.send({ type: 'command.run', name: 'dismissWait', id });
}

const workIn = (world: World) =>
  world.openChatId() ? world.tab.conversation().work?.getSnapshot().context.screen : null;

/** Types a note unless one is there already, and perhaps saves it. */
function writeNote(world: World, end: 'note.submit' | 'mode.reply') {
  const note = workIn(world)?.getSnapshot().context.note;
  if (!note) return;
  const { chatId, draft } = note.getSnapshot().context;
  note.send({ type: 'mode.note' });
  if (draft.content === '') {
    const content = world.newText(chatId);
    world.notes.set(content, chatId);
    note.send({ type: 'note.change', content });
  }
  note.send({ type: end });
}

/** Presses a button under an unsent message, if one is showing it. */
export function press(world: World, type: 'message.retry' | 'message.discard', place: number) {
  const { tab } = world;
  const chosen = pick(
    tab.pending().filter(({ delivery }) => delivery.getSnapshot().can({ type })),
    place,
  );
  if (!chosen) return;
  const said = world.said.get(chosen.message.content)!;
  const isUnknown = chosen.delivery.getSnapshot().matches({ stuck: 'unknown' });
  if (type === 'message.discard') said.discarded = isUnknown ? 'warned' : 'silently';
  else if (isUnknown) said.warnedRetries++;
  chosen.delivery.send({ type });
}

export const search = ({ tab }: World, query: string) =>
  tab.inbox().chatSearch.send({ type: 'query.change', query });

const operator = [
  step(6, 'open', CHAT_IDS, ({ tab }, chatId) => tab.open(chatId)),
  step(1, 'back', NOTHING, ({ tab }) => tab.back()),
  step(2, 'type', NOTHING, type),
  step(2, 'submit', NOTHING, submit),
  step(6, 'say', NOTHING, (world) => {
    type(world);
    submit(world);
  }),
  step(4, 'retry', PLACES, (world, place) => press(world, 'message.retry', place)),
  step(1, 'discard', PLACES, (world, place) => press(world, 'message.discard', place)),
  step(1, 'aiOn', CHAT_IDS, ({ tab }, chatId) => tab.setAi(chatId, true)),
  step(1, 'aiOff', CHAT_IDS, ({ tab }, chatId) => tab.setAi(chatId, false)),
  step(1, 'search', ['', 'чат', 'b:'], search),
  step(1, 'reload', NOTHING, (world) => world.reload()),
  step(1, 'toggleOtherTab', NOTHING, (world) => world.toggleOtherTab()),
  step(2, 'sayInOtherTab', CHAT_IDS, sayInOtherTab),
  step(2, 'signIn', OPERATORS, (world, id) => world.signIn(id)),
  step(3, 'scrollTo', [0, 1, null], (world, row) => (world.scrolledTo = row)),
  step(1, 'dismissWait', NOTHING, dismissWait),
  step(1, 'done', NOTHING, (world) => workIn(world)?.send({ type: 'status.set', status: 'done' })),
  step(3, 'note', ['note.submit', 'mode.reply'] as const, writeNote),
];

type Network = World['network'];
type Flight = Parameters<Network['arrive']>[0];

const fates: Record<string, (network: Network, flight: Flight) => unknown> = {
  arrive: (network, flight) => network.arrive(flight),
  reply: (network, flight) => network.reply(flight),
  loseReply(network, flight) {
    network.arrive(flight);
    return network.fail(flight, noReply());
  },
  timeOutAtProxy(network, flight) {
    network.arrive(flight);
    return network.fail(flight, httpError(504));
  },
  loseRequest: (network, flight) => network.fail(flight, noReply()),
  giveUp: (network, flight) => network.timeOut(flight),
  // These promise that nothing was done, so they cannot befall a request that has arrived.
  breakDown: (network, flight) => flight.outcome ?? network.fail(flight, httpError(500)),
  refuse: (network, flight) => flight.outcome ?? network.refuse(flight),
  goOffline: (network, flight) => flight.outcome ?? network.fail(flight, offline()),
};

/** Each fate befalls any request, and again only sends, which the reads would otherwise drown. */
const requests = Object.entries(fates).flatMap(([name, befall]) =>
  ['', 'send'].map((only) =>
    step(
      name === 'reply' ? 4 : 1,
      only ? `${name}:${only}` : name,
      PLACES,
      ({ network }, place) => {
        const flights = network.inFlight().filter(({ method }) => !only || method === only);
        const flight = pick(flights, place);
        return flight && befall(network, flight);
      },
    ),
  ),
);

const surroundings = [
  step(6, 'customerWrites', CHAT_IDS, (world, chatId) =>
    world.server.customerWrites(chatId, world.newText(chatId)),
  ),
  step(3, 'customerEdits', PLACES, (world, place) => {
    const chatId = world.openChatId() ?? 'a';
    if (world.setting === 'extended')
      world.server.customerEdits(chatId, place, world.newText(chatId));
  }),
  step(1, 'answers', ['assistant', 'operator'] as const, (world, author) => {
    if (world.setting === 'extended') world.server.otherAnswers('a', world.newText('a'), author);
  }),
  step(3, 'trouble', ['outage', 'hang', null] as const, ({ network }, kind) =>
    network.setTrouble(kind),
  ),
  step(6, 'drain', NOTHING, ({ network }) => network.drain()),
  step(3, 'push', NOTHING, ({ network }) => network.push()),
  step(1, 'resetSocket', NOTHING, ({ network }) => network.push({ forgetful: true })),
  step(1, 'dropSocket', NOTHING, ({ tab }) => tab.socket.isOpen() && tab.socket.close()),
  step(1, 'page', ['page.hidden', 'page.shown', 'network.lost', 'network.found'] as const, (w, e) =>
    w.tab.page.emit(e),
  ),
  step(4, 'tick', [200, 5_000, 10_000, 30_000, 300_000], async ({ tabs }, ms) => {
    for (const tab of tabs) await tab.clock.advance(ms);
  }),
];

export const sequences = fc.array(fc.oneof(...operator, ...requests, ...surroundings), {
  maxLength: 80,
  size: 'max',
});
