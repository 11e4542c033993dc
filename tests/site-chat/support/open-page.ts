import { createActor } from 'xstate';
import type { SocketEvent } from '../../../src/browser/connection.machine';
import type { UploadWatch } from '../../../src/browser/post-file';
import type { WireAttachment } from '../../../src/contract/attachment';
import { openStores } from '../../../src/site-chat/adapters/stores';
import type { Message, Outgoing } from '../../../src/site-chat/model/message';
import type { News } from '../../../src/site-chat/model/ports';
import { fateOf } from '../../../src/site-chat/outbox/outbox.machine';
import { createVisitMachine } from '../../../src/site-chat/visit/visit.machine';
import { fakePage } from '../../support/client/fake-browser';
import { FakeClock } from '../../support/client/fake-clock';
import { fakeRequests, settled } from '../../support/client/fake-requests';
import { fakeStorage } from './fake-storage';

const START = new Date(2026, 2, 7, 23, 58).getTime();

export const aMessage = (id: string, rest: Partial<Message> = {}): Message => ({
  id,
  content: id,
  author: 'customer',
  attachments: [],
  time: START,
  ...rest,
});

const crashes: unknown[] = [];
afterEach(() => expect(crashes.splice(0)).toEqual([]));

let lastId = 0;

/** The page's whole actor tree on fake ports. A reload or a second tab is the same `storage` again. */
export function openPage({ storage = fakeStorage(), token = '', asksConsent = false } = {}) {
  const clock = new FakeClock();
  const { store, draftExtras, unsent } = openStores(() => storage);
  if (token) store.write('token', token);
  const register = fakeRequests<[string, string], string>('register');
  const send = fakeRequests<[string, Outgoing], Message>('send');
  const upload = fakeRequests<[string, Blob, UploadWatch], WireAttachment>('upload');
  const history = fakeRequests<[string], Message[]>('history');
  const isPhoneWanted = fakeRequests<[string], boolean>('isPhoneWanted');
  const leavePhone = fakeRequests<[string, string], string>('leavePhone');
  const sockets: { token: string; isOpen: boolean; emit(event: News | SocketEvent): void }[] = [];
  const page = fakePage();

  const machine = createVisitMachine({
    shop: {
      register: register.call,
      send: send.call,
      upload: (token, file, watch) => upload.call(token, file, watch, watch.signal),
      history: history.call,
      isPhoneWanted: isPhoneWanted.call,
      leavePhone: leavePhone.call,
      connect({ token }, emit) {
        const socket = { token, emit, isOpen: true };
        sockets.push(socket);
        return () => (socket.isOpen = false);
      },
    },
    look: { name: '', color: '#0265dc', greeting: '', privacyUrl: '', asksConsent, messengers: [] },
    store,
    draftExtras,
    unsent,
    page: page.port,
    now: () => START + clock.now(),
    newId: () => `client-${++lastId}`,
  });
  const visit = createActor(machine, { clock });
  visit.subscribe({ error: (error) => crashes.push(error) });
  visit.start();

  const { visitor, composer, outbox } = visit.getSnapshot().context;
  const emit = (event: News | SocketEvent) => sockets.at(-1)!.emit(event);

  return {
    ...{ visit, composer, outbox, clock, storage, store, register, send, history, sockets, emit },
    upload,
    isPhoneWanted,
    leavePhone,
    visitor,
    network: page.emit,
    async write(draft: string) {
      composer.send({ type: 'draft.change', draft });
      composer.send({ type: 'draft.submit' });
      await settled();
    },
    async connect(messages: Message[] = []) {
      emit({ type: 'socket.opened' });
      await history.resolve(messages);
    },
    shown: () => visit.getSnapshot().context.messages.map(({ id }) => id),
    unsent: () => outbox.getSnapshot().context.queue.map(({ content }) => content),
    isOffline: () => visit.getSnapshot().children.connection!.getSnapshot().hasTag('offline'),
    /** What each unsent message that is on the screen says of itself. */
    fates() {
      const snapshot = outbox.getSnapshot();
      const { queue, echoedId } = snapshot.context;
      return queue
        .filter(({ clientId }) => clientId !== echoedId)
        .map((one) => fateOf(snapshot, one));
    },
  };
}
