import { createComposerMachine } from '../../../../src/client/features/inbox/composer/composer.machine';
import { start } from '../../../support/client/start';

function startComposer() {
  const composer = start(createComposerMachine, { chatId: 'a' });
  return {
    ...composer,
    type: (text: string) => composer.actor.send({ type: 'draft.change', text }),
    submit: () => composer.actor.send({ type: 'draft.submit' }),
    canSubmit: () => composer.actor.getSnapshot().can({ type: 'draft.submit' }),
  };
}

it.each(['', '   ', '\n\t\u00a0'])('cannot send the blank text %j', (text) => {
  const { type, canSubmit } = startComposer();
  type('а');
  type(text);
  expect(canSubmit()).toBe(false);
});

it('sends the trimmed text once on a double Enter, and clears the input and its stored draft', () => {
  const { type, submit, reports, context, ports } = startComposer();
  type(' Да,\nпривезём \n');
  expect(ports.drafts.read('a')).toBe(' Да,\nпривезём \n');
  submit();
  submit();
  expect(reports).toEqual([{ type: 'draft.submitted', chatId: 'a', content: 'Да,\nпривезём' }]);
  expect([context().draft, ports.drafts.read('a')]).toEqual(['', '']);
});

it('is sending until the message settles', () => {
  const { actor, type, submit, state } = startComposer();
  type('Да');
  submit();
  expect(state()).toBe('sending');
  actor.send({ type: 'message.settled' });
  expect(state()).toBe('empty');
});

it('keeps the next draft when the previous message settles', () => {
  const { actor, type, submit, context, canSubmit } = startComposer();
  type('Первое');
  submit();
  type('Второе');
  actor.send({ type: 'message.settled' });
  expect([context().draft, canSubmit()]).toEqual(['Второе', true]);
});

it('keeps a text over 16,000 characters but does not send it', () => {
  const { type, submit, state, context, canSubmit } = startComposer();
  type('я'.repeat(16_001));
  submit();
  expect(state()).toEqual({ drafting: 'tooLong' });
  expect(context().draft).toHaveLength(16_001);
  type('я'.repeat(16_000));
  expect(canSubmit()).toBe(true);
});

it('says that images are not sent yet', () => {
  const { actor, toasts } = startComposer();
  actor.send({ type: 'image.choose' });
  expect(toasts).toMatchObject([
    { title: 'Изображение выбрано', text: 'Функция загрузки изображений в разработке' },
  ]);
});
