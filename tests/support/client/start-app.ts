import { createAppMachine } from '../../../src/client/app/app.machine';
import { chatIn } from '../../../src/client/features/inbox/chat-store/chat-store.machine';
import { listOf } from '../../../src/client/model/paging.machine';
import type { Ports } from '../../../src/client/model/ports/ports';
import type { FakeBrowser } from './fake-browser';
import { fakePorts, type Setting } from './fake-ports';
import { settled } from './fake-requests';
import { start } from './start';

/** The whole actor tree in one tab, with what an operator does and sees. */
export function startApp(
  setting: Setting = 'basic',
  browser?: FakeBrowser,
  ownPorts: Partial<Ports> = {},
) {
  const fakes = fakePorts(setting, browser);
  Object.assign(fakes.ports, ownPorts);
  const app = start(createAppMachine, {}, fakes);
  const inbox = () => app.context().inbox.getSnapshot().context;

  function conversation() {
    const { open } = inbox();
    if (!open) throw new Error('No chat is open');
    return open.getSnapshot().context;
  }
  const type = (text: string) => conversation().composer.send({ type: 'draft.change', text });
  const submit = () => conversation().composer.send({ type: 'draft.submit' });
  const messages = () => conversation().history.getSnapshot().context.messages;
  const chat = (chatId: string) => chatIn(inbox().store.getSnapshot(), chatId);
  const pending = () => inbox().outbox.getSnapshot().context.pending;

  return {
    ...app,
    inbox,
    conversation,
    messages,
    chat,
    pending,
    type,
    submit,
    open: (chatId: string) => inbox().chatSelection.send({ type: 'chat.select', chatId }),
    back: () => inbox().chatSelection.send({ type: 'chat.close' }),
    setAi: (chatId: string, aiEnabled: boolean) =>
      inbox().store.send({ type: 'ai.set', chatId, aiEnabled }),
    say(text: string) {
      type(text);
      submit();
      return settled();
    },
    /** Presses «Повторить» under the oldest unsent message. */
    retry() {
      pending()[0]?.delivery.send({ type: 'message.retry' });
      return settled();
    },
    /** The view has these messages within its bounds: by default, all that are loaded. */
    see: (inView = listOf(messages()).items) =>
      conversation().readMarker.send({ type: 'view.changed', inView }),
    /** The server says that this account is signed in. */
    signInAs(id: string) {
      app.doubtSession();
      return app.server.readSession.resolve({ required: true, operator: { id, name: `№${id}` } });
    },
    rows: () =>
      listOf(inbox().chatList.getSnapshot().context.rows).items.map(({ id }) => chat(id)!),
    draft: () => conversation().composer.getSnapshot().context.draft,
    /** The open chat's texts, oldest first. */
    texts: () =>
      listOf(messages())
        .items.map(({ content }) => content)
        .reverse(),
    /** Each unsent message's text and state. */
    unsent: () =>
      pending().map(({ message, delivery }) => [message.content, delivery.getSnapshot().value]),
  };
}
