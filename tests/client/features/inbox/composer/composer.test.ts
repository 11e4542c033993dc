import { httpError } from '../../../../support/client/builders';
import { settled } from '../../../../support/client/fake-requests';
import { startApp } from '../../../../support/client/start-app';

function startComposer() {
  const app = startApp();
  app.open('a');
  const actor = app.conversation().composer;
  return {
    ...app,
    actor,
    state: () => actor.getSnapshot().value,
    context: () => actor.getSnapshot().context,
    canSubmit: () => actor.getSnapshot().can({ type: 'draft.submit' }),
  };
}

it.each(['', '   ', '\n\t\u00a0'])('cannot send the blank text %j', (text) => {
  const { type, canSubmit } = startComposer();
  type('а');
  type(text);
  expect(canSubmit()).toBe(false);
});

it('sends the trimmed text once on a double Enter, and clears the input and its stored draft', () => {
  const { type, submit, pending, context, ports } = startComposer();
  type(' Да,\nпривезём \n');
  expect(ports.drafts.read('a')).toBe(' Да,\nпривезём \n');
  submit();
  submit();
  expect(pending()).toMatchObject([{ message: { chatId: 'a', content: 'Да,\nпривезём' } }]);
  expect([context().draft, ports.drafts.read('a')]).toEqual(['', '']);
});

it('is sending until the last of its replies settles, while the next is typed', async () => {
  const { server, say, type, state } = startComposer();
  await say('Первое');
  expect(state()).toEqual({ draft: 'empty', reply: 'sending' });
  await say('Второе');
  type('Третье');
  await server.send.resolve(null);
  expect(state()).toEqual({ draft: 'drafting', reply: 'sending' });
  await server.send.reject(httpError());
  expect(state()).toEqual({ draft: 'drafting', reply: 'idle' });
});

it('keeps the next draft when the previous message settles', async () => {
  const { server, type, submit, context, canSubmit } = startComposer();
  type('Первое');
  submit();
  type('Второе');
  await settled();
  await server.send.resolve(null);
  expect([context().draft, canSubmit()]).toEqual(['Второе', true]);
});

it('keeps a text over 16,000 characters but does not send it', () => {
  const { type, submit, state, context, canSubmit } = startComposer();
  type('я'.repeat(16_001));
  submit();
  expect(state()).toEqual({ draft: 'tooLong', reply: 'idle' });
  expect(context().draft).toHaveLength(16_001);
  type('я'.repeat(16_000));
  expect(canSubmit()).toBe(true);
});

it('says that images are not sent yet', () => {
  const { actor, toasts } = startComposer();
  actor.send({ type: 'files.choose', files: [new File([], 'a.png')] });
  expect(toasts).toMatchObject([
    { title: 'Изображение выбрано', text: 'Функция загрузки изображений в разработке' },
  ]);
});
