import { screen, within } from '@testing-library/react';
import type { Chat } from '../../../../src/client/model/chat';
import type { Message } from '../../../../src/client/model/message';
import { aChat, aMessage, aPage, noReply } from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

async function openChat(
  assistant: Partial<Chat['assistant']>,
  oldestFirst: Partial<Message>[] = [{}],
) {
  const chat = aChat({
    version: 1,
    waitingSince: 1,
    assistant: { pause: null, handoffReason: null, suggested: [], ...assistant },
  });
  const messages = oldestFirst.map((fields, index) => aMessage({ id: `m${index}`, ...fields }));
  const app = renderApp('extended', '/?chat=a');
  await meanwhile(() => app.server.list.resolve(aPage([chat])));
  await meanwhile(() => app.server.messages.resolve(aPage(messages.toReversed())));
  return {
    ...app,
    chat,
    composer: await screen.findByRole('textbox', { name: 'Сообщение' }),
  };
}

test('a hand-off shows its reason until the chat is given back to the assistant', async () => {
  const { user, server, chat, toasts } = await openChat({
    pause: 'handoff',
    handoffReason: 'complaint',
  });
  expect(
    within(screen.getByRole('region', { name: 'Переписка' })).getByText(
      'Похоже, клиент недоволен.',
    ),
  ).toBeVisible();

  await user.click(screen.getByRole('button', { name: 'Вернуть ассистенту' }));
  await meanwhile(() => server.resume.reject(noReply()));
  expect(toasts).toMatchObject([{ title: 'Не удалось вернуть чат ассистенту' }]);

  await user.click(screen.getByRole('button', { name: 'Вернуть ассистенту' }));
  await meanwhile(() => server.resume.resolve({ ...chat, version: 2, assistant: null }));
  expect(screen.queryByText('Вернуть ассистенту')).toBeNull();
});

test('the best candidate becomes a draft and is not sent', async () => {
  const { user, server, composer } = await openChat({ suggested: ['record-1'] });
  await user.click(await screen.findByRole('button', { name: 'Вставить черновик' }));

  expect(composer).toHaveDisplayValue(/^Мы работаем/);
  expect(screen.queryByText('Черновик от ассистента')).toBeNull();
  expect(server.send.args()).toEqual([]);
});

test('an answer’s source is one click from its editor', async () => {
  const { user } = await openChat({}, [
    {},
    { author: 'assistant', sources: ['record-1', 'deleted'] },
  ]);
  await user.click(
    await screen.findByRole('button', { name: 'Редактировать источник «Время работы»' }),
  );
  expect(await screen.findByRole('textbox', { name: 'Содержание' })).toHaveDisplayValue(
    /^Мы работаем/,
  );
});

test('an operator’s reply is offered as an example, with the question it answered', async () => {
  const { user } = await openChat({}, [
    { content: 'Сколько стоит доставка?' },
    { author: 'assistant', content: '350 рублей', sources: ['record-2'] },
    { content: 'Есть фикусы?' },
    { author: 'assistant', content: 'Позову оператора' },
    { author: 'operator', content: 'Есть, от 900 рублей' },
  ]);
  await user.click(screen.getByRole('button', { name: 'Сохранить как пример' }));

  expect(await screen.findByLabelText('Запрос пользователя')).toHaveValue('Есть фикусы?');
  expect(screen.getByLabelText('Ответ бота')).toHaveValue('Есть, от 900 рублей');
});

test('a reply with a photo is not offered as an example', async () => {
  const attachments = [{ id: 'p', kind: 'image', label: 'Фото', state: 'pending' }] as const;
  await openChat({}, [
    { content: 'Есть фикусы?' },
    { author: 'operator', content: 'Вот такой', attachments },
  ]);

  expect(screen.getByText('Вот такой')).toBeVisible();
  expect(screen.queryByRole('button', { name: 'Сохранить как пример' })).toBeNull();
});

test('a waiting row previews the customer, not the notice', async () => {
  const { server } = renderApp('extended', '/');
  const lastMessage = { content: 'Зову сотрудника', timestamp: 1 };
  const chat = aChat({ waitingSince: 1, waitingPreview: 'Хочу человека', lastMessage });
  await meanwhile(() => server.list.resolve(aPage([chat])));

  expect(await screen.findByText('Хочу человека')).toBeVisible();
  expect(screen.queryByText('Зову сотрудника')).toBeNull();
});
