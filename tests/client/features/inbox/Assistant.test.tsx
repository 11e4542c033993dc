import { screen, waitFor, within } from '@testing-library/react';
import type { Chat } from '../../../../src/client/model/chat';
import { RequestError } from '../../../../src/client/model/failure';
import type { Message } from '../../../../src/client/model/message';
import type { Product } from '../../../../src/client/model/ports/products';
import { aChat, aMessage, aPage, aShop, noReply } from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

async function openChat(
  assistant: Partial<Chat['assistant']>,
  oldestFirst: Partial<Message>[] = [{}],
  fields: Partial<Chat> = {},
) {
  const chat = aChat({
    version: 1,
    waitingSince: 1,
    assistant: { pause: null, handoffReason: null, suggested: [], ...assistant },
    ...fields,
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

const pane = () => screen.getByRole('region', { name: 'Переписка' });

test.each([
  ['unknown', {}, 'helps'],
  ['order', {}, 'helps'],
  ['attachment', {}, 'helps'],
  ['complaint', {}, 'is paused'],
  ['person', {}, 'is paused'],
  ['order', { undeliveredCount: 1 }, 'is paused'],
  ['order', { aiEnabled: false }, 'is off'],
] as const)('after %s with %j the assistant %s', async (handoffReason, fields, conduct) => {
  await openChat({ pause: 'handoff', handoffReason }, [{}], fields);
  const says = (words: string) => pane().textContent.includes(words);
  expect(says('отвечает на то, что знает')).toBe(conduct === 'helps');
  expect(says('Дальше отвечаете вы')).toBe(conduct === 'is paused');
  expect(says('Вернуть ассистенту')).toBe(conduct === 'is paused');
});

test('a chat does not promise the return of an assistant that is stopped', async () => {
  const { server } = await openChat({ pause: 'operator' }, [{}], { waitingSince: null });
  expect(pane()).toHaveTextContent('Он вернётся сам');
  await meanwhile(() => server.readShop.resolve(aShop({ assistantEnabled: false })));
  expect(pane()).not.toHaveTextContent(/вернётся|Вернуть/);
});

test('a note that the assistant left is signed by it', async () => {
  await openChat({}, [{}, { internal: 'note', author: 'assistant', content: 'Роза × 5' }]);
  expect(screen.getByRole('note')).toHaveTextContent('Заметка для команды · АссистентРоза × 5');
});

test('an answer names its first products, each read once, even after a failure', async () => {
  const { server, clock } = await openChat({}, [
    { author: 'assistant', products: ['1', '2', '3', '4', '5'] },
    { author: 'assistant', products: ['1'] },
  ]);
  await waitFor(() => expect(server.readProduct.args()).toEqual([['1'], ['2'], ['3']]));
  await meanwhile(() => server.readProduct.reject(noReply()));
  await meanwhile(() => clock.advance(10_000));
  const [one, two, three] = server.readProduct.all.slice(3);
  const gone = { status: 404, statusText: '', body: '', code: 'product_not_found' } as const;
  await meanwhile(async () => {
    await one!.resolve({ name: 'Роза & лента' } as Product);
    await two!.reject(new RequestError({ kind: 'http', ...gone }));
    await three!.resolve({ name: 'Пион' } as Product);
  });

  expect(pane()).toHaveTextContent(/Товары:Роза & лентаудалён из каталогаПиони ещё 2.*Товар:Роза/);
  const { search } = screen.getAllByRole<HTMLAnchorElement>('link', { name: /Роза/ })[0]!;
  expect(new URLSearchParams(search).get('q')).toBe('Роза & лента');
  expect(server.readProduct.all).toHaveLength(6);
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
    { author: 'operator', content: 'Здравствуйте, Анна!' },
    { author: 'operator', content: 'Есть, от 900 рублей' },
  ]);
  await user.click(screen.getByRole('button', { name: 'Сохранить как пример' }));

  expect(await screen.findByLabelText('Запрос пользователя')).toHaveValue('Есть фикусы?');
  expect(screen.getByLabelText('Ответ бота')).toHaveValue('Есть, от 900 рублей');
});

test('an example’s question is what the assistant left, whatever it answered around it', async () => {
  const { user } = await openChat({}, [
    { content: 'Почём розы?' },
    { author: 'assistant', content: '190 ₽', products: ['1'] },
    { content: 'Есть фикусы?' },
    { author: 'assistant', products: [], asks: 'choice', choices: ['Уход', 'Позвать сотрудника'] },
    { content: 'Позвать сотрудника' },
    { author: 'assistant', content: 'Позову оператора' },
    { content: 'До скольки вы?' },
    { author: 'assistant', content: 'До 21:00', products: [] },
    { author: 'operator', content: 'Есть, от 900 рублей' },
  ]);
  await user.click(screen.getByRole('button', { name: 'Сохранить как пример' }));
  expect(await screen.findByLabelText('Запрос пользователя')).toHaveValue('Есть фикусы?');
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
