import { createChatSelectionMachine } from '../../../../src/client/features/inbox/chat-selection.machine';
import { start } from '../../../support/client/start';
import { startApp } from '../../../support/client/start-app';

it('reports each change of chat once and writes it to the address, and nothing for a repeat', () => {
  const { actor, reports, state, router } = start(createChatSelectionMachine);
  actor.send({ type: 'chat.close' });
  for (const chatId of ['a', 'a', 'b&c']) actor.send({ type: 'chat.select', chatId });
  expect(state()).toBe('chosen');
  actor.send({ type: 'chat.close' });
  expect(state()).toBe('none');
  expect(reports.map(({ chatId }) => chatId)).toEqual(['a', 'b&c', null]);
  expect(router.visited).toEqual(['/?chat=a']);
});

it('follows the address without adding to its history', () => {
  const { router, conversation, inbox } = startApp();
  router.show('chats', 'a');
  expect(conversation().chatId).toBe('a');
  router.show('chats');
  expect([inbox().open, router.visited]).toEqual([null, []]);
});

it('closes the chat behind another screen, and remembers it for the way back', () => {
  const { open, router, inbox } = startApp();
  open('a');
  router.show('guide');
  router.show('analytics');
  expect(inbox().open).toBeNull();
  expect(inbox().chatSelection.getSnapshot().context.lastChatId).toBe('a');
});

it('brings Chats up when a chat is chosen from another screen', () => {
  const { open, router, state, conversation } = startApp();
  router.show('guide');
  open('a');
  expect([state(), conversation().chatId]).toEqual([{ signedIn: 'chats' }, 'a']);
});

it('keeps no chat open behind the sign-in form, and opens the address’s one after it', () => {
  const { actor, open, inbox, conversation } = startApp('extended');
  open('a');
  actor.send({ type: 'session.ended' });
  expect(inbox().open).toBeNull();
  open('b');
  expect(inbox().open).toBeNull();
  actor.send({ type: 'session.opened' });
  expect(conversation().chatId).toBe('b');
});
