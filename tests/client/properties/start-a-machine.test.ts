import { createChatStoreMachine } from '../../../src/client/features/inbox/chat-store/chat-store.machine';
import { start } from '../../support/client/start';

it('holds a flipped switch until the server has taken it', async () => {
  const { actor, server, context, toasts } = start(createChatStoreMachine, { live: null });
  actor.send({ type: 'ai.set', chatId: 'a', aiEnabled: false });
  expect(context().wantedAi.get('a')).toBe(false);

  await server.setAi.resolve(null);
  expect(context().wantedAi.size).toBe(0);
  expect(toasts).toMatchObject([{ title: 'AI выключен' }]);
});
