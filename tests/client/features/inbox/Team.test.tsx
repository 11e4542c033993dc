import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import type { Chat } from '../../../../src/client/model/chat';
import type { Message } from '../../../../src/client/model/message';
import { aChat, aMessage, aPage, noReply, NOW } from '../../../support/client/builders';
import type { Fakes } from '../../../support/client/fake-ports';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

const anna = aChat({ version: 1, position: 3, waitingSince: NOW - 50_000, tags: ['опт'] });
const boris = aChat({ id: 'b', name: 'Борис', version: 1, position: 2, waitingSince: NOW - 6e5 });
const vera = aChat({ id: 'v', name: 'Вера', version: 1, position: 1 });

const button = (name: string | RegExp) => screen.getByRole('button', { name });
const field = (name: string | RegExp) => screen.findByRole('textbox', { name });
const rows = () =>
  within(screen.getByRole('region', { name: 'Список чатов' }))
    .queryAllByRole('listitem')
    .map(({ textContent }) => textContent);

async function openInbox(path = '/', waiting: Chat[] = [boris, anna]) {
  const app = renderApp('extended', path);
  await meanwhile(() => app.server.list.resolve(aPage([anna, boris, vera])));
  await meanwhile(() => app.server.waiting.resolve(aPage(waiting)));
  return app;
}

async function openAnna(messages: Message[] = [aMessage()]) {
  const app = await openInbox('/?chat=a');
  await meanwhile(() => app.server.messages.resolve(aPage(messages)));
  return { ...app, composer: await field('Сообщение') };
}

describe('waiting', () => {
  test('the filter shows the longest wait first, with a running timer', async () => {
    const { user, clock } = await openInbox();
    await user.click(button('Ждут ответа 2'));
    await screen.findByText('50 с');
    expect(rows()).toEqual([
      expect.stringMatching(/Борис.*10 мин/),
      expect.stringMatching(/Анна.*50 с/),
    ]);
    await meanwhile(() => clock.advance(10_000));
    expect(rows()[1]).toContain('1 мин');

    await user.click(button('Все'));
    expect(rows()).toHaveLength(3);
  });

  test('an empty line stays calm during a poll, and a failed one says so', async () => {
    const { user, clock, server } = await openInbox('/', []);
    await user.click(button('Ждут ответа'));
    await screen.findByText('Никто не ждёт ответа');
    await meanwhile(() => clock.advance(30_000));
    expect(screen.getByText('Никто не ждёт ответа')).toBeVisible();

    await meanwhile(() => server.waiting.reject(noReply()));
    expect(screen.getByRole('alert')).toHaveTextContent('Не удалось загрузить ждущие чаты');
  });

  test('«Отвечать не нужно» lowers the count in the title once the server agrees', async () => {
    const { user, server, toasts } = await openAnna();
    await user.click(button('Отвечать не нужно'));
    await meanwhile(() => server.dismissWait.reject(noReply()));
    expect(toasts).toMatchObject([{ title: 'Не удалось снять ожидание' }]);
    expect(document.title).toMatch(/^\(2\) /);

    await user.click(button('Отвечать не нужно'));
    await meanwhile(() => server.dismissWait.resolve({ ...anna, version: 2, waitingSince: null }));
    expect(document.title).toMatch(/^\(1\) /);
    expect(screen.queryByText('Отвечать не нужно')).toBeNull();
    expect(server.send.args()).toEqual([]);
  });
});

test('a search result pages back to its message and no further', async () => {
  const { user, server, clock, texts } = await openInbox();
  const said = (position: number) =>
    aMessage({ id: `m${position}`, position, content: `Текст ${position}` });
  await user.type(screen.getByRole('searchbox'), 'розы');
  await meanwhile(() => clock.advance(200));
  const match = { messageId: 'm2', excerpt: 'Нужны розы' };
  await meanwhile(() => server.find.resolve(aPage([{ ...vera, match }])));
  await user.click(button(/Нужны розы/));

  await meanwhile(() => server.messages.resolve(aPage([said(4)], 'before-4')));
  await meanwhile(() => server.manyMessages.resolve(aPage([said(3)], 'before-3')));
  await meanwhile(() => server.manyMessages.resolve(aPage([said(2)], 'before-2')));
  expect(server.manyMessages.args()).toEqual([
    ['v', 'before-4'],
    ['v', 'before-3'],
  ]);
  expect(texts()).toEqual(['Текст 2', 'Текст 3', 'Текст 4']);
});

describe('quick replies', () => {
  const options = () => screen.findAllByRole('option');
  const findNoProducts = ({ listProducts }: Fakes['server']) =>
    waitFor(() => listProducts.resolve({ items: [], next: null }));

  test.each(['keyboard', 'paste'] as const)('Enter inserts one, unsent (%s)', async (enter) => {
    const { user, server, composer } = await openAnna();
    await user[enter]('/время');
    await findNoProducts(server);
    await options();
    await user.keyboard('{Enter}');
    expect(composer).toHaveDisplayValue(/^Мы работаем/);
    expect(server.send.args()).toEqual([]);
  });

  test('the arrows wrap around', async () => {
    const { user, composer } = await openAnna();
    await user.keyboard('/');
    const all = await options();
    await user.keyboard('{ArrowUp}');
    expect(screen.getByRole('option', { selected: true })).toBe(all.at(-1));
    expect(composer).toHaveAttribute('aria-activedescendant', all.at(-1)?.id);
  });

  test.each(['Escape', 'Закрыть'])('a slash is sent as text only after %s', async (way) => {
    const { user, server } = await openAnna();
    await user.keyboard('/щщщ{Enter}');
    await findNoProducts(server);
    await screen.findByText(/такого нет/);
    expect(server.send.args()).toEqual([]);
    await (way === 'Escape' ? user.keyboard('{Escape}') : user.click(button(way)));
    await user.keyboard('{Enter}');
    await waitFor(() => expect(server.send.args()).toMatchObject([[{ content: '/щщщ' }]]));
  });

  test('the slash key works on the Russian layout, and still types an ellipsis', async () => {
    const { composer } = await openAnna();
    fireEvent.keyDown(composer, { key: '.', code: 'Slash' });
    await options();
    fireEvent.keyDown(composer, { key: '.', code: 'Slash' });
    expect(composer).toHaveValue('..');
    expect(screen.queryByRole('listbox')).toBeNull();
  });
});

describe.each([
  ['English', 'k', 'j', '?'],
  ['Russian', 'л', 'о', ','],
])('shortcuts on the %s layout', (_, k, j, question) => {
  test('go to the search, and round the waiting chats', async () => {
    await openInbox();
    fireEvent.keyDown(document.body, { key: k, code: 'KeyK', ctrlKey: true });
    expect(screen.getByRole('searchbox')).toHaveFocus();
    for (const id of ['b', 'a', 'b']) {
      await meanwhile(() =>
        fireEvent.keyDown(document.body, { key: j, code: 'KeyJ', altKey: true }),
      );
      expect(window.location.search).toBe(`?chat=${id}`);
    }
  });

  test('open the sheet, except while typing', async () => {
    const { user } = await openInbox();
    const key = { key: question, code: 'Slash', shiftKey: true };
    const isTyped = fireEvent.keyDown(screen.getByRole('searchbox'), key);
    expect(isTyped).toBe(true);
    await meanwhile(() => fireEvent.keyDown(document.body, key));
    await screen.findByRole('dialog', { name: 'Горячие клавиши' });
    await user.keyboard('{Escape}');
    await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
  });
});

describe('the customer’s card', () => {
  async function openCard() {
    const app = await openAnna();
    await app.user.type(app.composer, 'Черновик');
    await app.user.click(button('Редактировать карточку клиента'));
    return { ...app, name: await field(/^Имя клиента/) };
  }

  test('shows both versions of a field that a colleague has changed, and saves the chosen', async () => {
    const { user, server } = await openCard();
    await user.type(await field('Телефон'), '{Control>}a{/Control}8 900 111-22-33');
    await user.type(await field('Заметка'), 'Без лилий');
    await user.click(button('Сохранить'));
    await meanwhile(() => server.edit.resolve(null));
    const theirs = { ...anna, name: 'Нюра', note: 'Любит пионы', version: 7 };
    await meanwhile(() => server.details.all.at(-1)!.resolve(theirs));

    expect(screen.getByRole('radio', { name: 'Ваша версия Без лилий' })).toBeChecked();
    await user.click(screen.getByRole('radio', { name: 'Уже сохранено Любит пионы' }));
    expect(await field(/^Имя клиента/)).toHaveValue('Нюра');
    await user.click(button('Сохранить'));
    expect(server.edit.args().at(-1)).toEqual(['a', { phone: '8 900 111-22-33' }, 7]);
  });

  test('saves only what changed, outlasts a failure, and sends nothing', async () => {
    const { user, server, composer } = await openCard();
    await user.type(await field('Теги'), ', vip,, опт');
    await user.type(await field('Заметка'), 'Без лилий{Enter}');
    await user.click(button('Сохранить'));
    await meanwhile(() => server.edit.reject(noReply()));
    expect(screen.getByText('Не удалось сохранить.')).toBeVisible();

    await user.click(button('Сохранить'));
    const fields = { tags: ['опт', 'vip'], note: 'Без лилий' };
    expect(server.edit.args().at(-1)).toEqual(['a', fields, anna.version]);
    await meanwhile(() => server.edit.resolve({ ...anna, ...fields, version: 2 }));
    expect(screen.getByText(/Заметка для своих/).parentElement).toHaveTextContent('Без лилий');
    expect(composer).toHaveValue('Черновик');
    expect(server.send.args()).toEqual([]);
  });

  test('needs a name, and closes without a request when nothing changed', async () => {
    const { user, server, name } = await openCard();
    await user.clear(name);
    expect(button('Сохранить')).toBeDisabled();
    await user.type(name, 'Анна');
    await user.click(button('Сохранить'));
    expect(screen.queryByRole('dialog')).toBeNull();
    expect(server.edit.args()).toEqual([]);
  });

  test('erases the chat and its draft, after a confirmation', async () => {
    const { user, server, ports, toasts } = await openCard();
    await meanwhile(() => server.readSession.resolve({ required: false, operator: null }));
    await user.click(button('Удалить чат и данные клиента'));
    expect(server.erase.args()).toEqual([]);
    await user.click(button('Удалить'));
    await meanwhile(() => server.erase.reject(noReply()));
    expect(screen.getByText('Не удалось удалить.')).toBeVisible();

    await user.click(button('Удалить'));
    await meanwhile(() => server.erase.resolve());
    expect(rows().join()).not.toContain('Анна');
    expect([window.location.search, ports.drafts.read('a')]).toEqual(['', '']);
    expect(toasts).toMatchObject([{ title: 'Чат удалён' }]);
  });
});

test('a reply names the operator who wrote it', async () => {
  await openAnna([aMessage({ author: 'operator', authorName: 'Ольга' })]);
  expect(within(screen.getByRole('log')).getByText('Ольга')).toHaveClass('bubble__author');
});

test('a row says who spoke last, unless it shows the customer’s words', async () => {
  const { server } = renderApp('extended', '/');
  const said = (id: string, by: Partial<Chat['lastMessage']>, rest?: Partial<Chat>) =>
    aChat({ id, lastMessage: { content: 'Да', timestamp: NOW, ...by }, ...rest });
  const chats = [
    said('a', { author: 'operator', authorName: 'Ольга' }, { position: 4 }),
    said('b', { author: 'assistant' }, { position: 3 }),
    said('c', { author: 'assistant' }, { position: 2, waitingPreview: 'Жду' }),
    said('d', { author: 'customer' }, { position: 1 }),
  ];
  await meanwhile(() => server.list.resolve(aPage(chats)));
  expect(rows().map((row) => /(Ольга: |AI: )?(Да|Жду)/.exec(row)?.[0])).toEqual([
    'Ольга: Да',
    'AI: Да',
    'Жду',
    'Да',
  ]);
});

test('Basic has none of the team’s controls', async () => {
  const { server } = renderApp('basic', '/?chat=a');
  await meanwhile(() => server.list.resolve(aPage([aChat()])));
  await field('Сообщение');
  expect(screen.queryByRole('button', { name: /Ждут ответа|Горячие|карточку/ })).toBeNull();
});
