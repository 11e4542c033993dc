import { startApp } from '../support/client/start-app';

it('clears the field at once, and is sending until the server answers', async () => {
  const app = startApp();
  app.open('a');
  const { composer } = app.conversation();

  composer.send({ type: 'draft.change', text: 'Букет готов' });
  expect(composer.getSnapshot().value).toEqual({ draft: 'drafting', reply: 'idle' });

  composer.send({ type: 'draft.submit' });
  await app.clock.advance(0);
  expect(composer.getSnapshot().value).toEqual({ draft: 'empty', reply: 'sending' });
  expect(app.server.send.args()).toMatchObject([[{ chatId: 'a', content: 'Букет готов' }]]);

  await app.server.send.resolve(null);
  expect(composer.getSnapshot().value).toEqual({ draft: 'empty', reply: 'idle' });
});
