import { fireEvent, screen, within } from '@testing-library/react';
import type { Attachment } from '../../../../../src/client/model/attachment';
import type { Chat } from '../../../../../src/client/model/chat';
import type { Message } from '../../../../../src/client/model/message';
import {
  aChat,
  aMessage,
  aPage,
  aShop,
  httpError,
  noReply,
  NOW,
} from '../../../../support/client/builders';
import { meanwhile, renderApp } from '../../../../support/dom/render-app';

const photo: Attachment = {
  id: 'p',
  kind: 'image',
  label: 'Фото',
  state: 'ready',
  url: '/large',
  image: { thumbnailUrl: '/small', width: 1000, height: 500 },
};
const aFile = (type = 'image/png') => new File(['x'], 'file', { type });

async function openChat(message: Partial<Message> = {}, chat: Partial<Chat> = {}) {
  const app = renderApp('extended', '/?chat=a');
  await meanwhile(() => app.server.list.resolve(aPage([aChat({ version: 1, ...chat })])));
  await meanwhile(() => app.server.messages.resolve(aPage([aMessage(message)])));
  const composer = await screen.findByRole('textbox', { name: 'Сообщение' });
  const paste = (file: File) =>
    fireEvent.paste(composer, { clipboardData: { types: ['Files'], files: [file] } });
  return { ...app, composer, paste, log: within(screen.getByRole('log')) };
}

test('a pasted photo shows its progress, then goes out with its caption and survives a failure', async () => {
  const { user, server, composer, paste, ports } = await openChat();
  paste(aFile());
  await meanwhile(() => server.upload.args()[0]![2].onProgress(0.4));
  expect(await screen.findByRole('progressbar', { name: 'Загружаем файл' })).toHaveAttribute(
    'aria-valuenow',
    '40',
  );
  await user.type(composer, 'Вот такой{Enter}');
  expect(
    screen.getByRole('progressbar', { name: 'Загружаем файл и сразу отправим' }),
  ).toBeVisible();
  expect(server.send.args()).toEqual([]);

  await meanwhile(() => server.upload.resolve(photo));
  expect(server.send.args()).toMatchObject([[{ content: 'Вот такой', files: [photo] }]]);
  expect(screen.queryByAltText('Прикреплённое фото')).toBeNull();

  await meanwhile(() => server.send.reject(noReply()));
  expect(ports.unsent.all()).toMatchObject([{ files: [photo], status: 'unknown' }]);
});

test('a dropped photo needs no caption, and can be taken off again', async () => {
  const { user, server, composer } = await openChat();
  fireEvent.drop(composer, { dataTransfer: { files: [aFile()] } });
  await meanwhile(() => server.upload.resolve(photo));
  expect(screen.getByAltText('Прикреплённое фото')).toHaveAttribute('src', '/small');
  expect(screen.getByRole('button', { name: 'Отправить' })).toBeEnabled();

  await user.click(screen.getByRole('button', { name: 'Удалить фото' }));
  expect(screen.getByRole('button', { name: 'Отправить' })).toBeDisabled();
});

test.each([
  ['Это не фото и не документ', aFile('video/mp4')],
  ['SVG отправить нельзя', aFile('image/svg+xml')],
  ['больше 20 МБ', Object.defineProperty(aFile(), 'size', { value: 21 * 1024 ** 2 })],
])('«%s» is said without an upload, and the text stays', async (refusal, file) => {
  const { user, server, composer, paste } = await openChat();
  await user.type(composer, 'Подпись');
  paste(file);
  expect(screen.getByRole('alert')).toHaveTextContent(refusal);
  expect(composer).toHaveValue('Подпись');
  expect(server.upload.args()).toEqual([]);
});

test.each([
  ['cells of a spreadsheet', ['text/plain', 'text/html'], 'Роза\t150', 0],
  ['a picture on a page', ['text/html'], '', 1],
  ['a picture with its address', ['text/plain', 'text/html', 'text/uri-list'], 'https://a.b/c', 1],
  ['a file with its name', ['text/plain'], 'file', 1],
])('tells what a paste of %s means', async (_, types, plain, uploads) => {
  const { server, composer } = await openChat();
  const clipboardData = { types: [...types, 'Files'], files: [aFile()], getData: () => plain };
  const goesToField = fireEvent.paste(composer, { clipboardData });
  await meanwhile(() => undefined);
  expect([server.upload.all.length, goesToField]).toEqual([uploads, uploads === 0]);
});

test('«Ответить» quotes a message in the draft, and Escape takes the quote off', async () => {
  const { user, server, log, composer } = await openChat({ id: '7', content: 'Почём розы?' });
  await user.click(log.getByRole('button', { name: 'Ответить' }));
  expect((await screen.findByText(/^Ответ на/)).parentElement).toHaveTextContent('Почём розы?');
  expect(composer).toHaveFocus();
  await user.keyboard('{Escape}');
  expect(screen.queryByText(/^Ответ на/)).toBeNull();

  await user.click(log.getByRole('button', { name: 'Ответить' }));
  await user.keyboard('150 ₽{Enter}');
  expect(server.send.args()).toMatchObject([[{ content: '150 ₽', quote: { messageId: '7' } }]]);
});

test('the server’s refusal of a photo is shown in its own words', async () => {
  const { server, paste } = await openChat();
  paste(aFile());
  await meanwhile(() => server.upload.reject(httpError(415, 'Файл повреждён.', 'not_an_image')));
  expect(screen.getByRole('alert')).toHaveTextContent('Файл «file» не прикреплён. Файл повреждён.');
});

test('a photo takes its room before it loads, and a click opens it large', async () => {
  const { user, log } = await openChat({ content: '', attachments: [photo] });
  const button = log.getByRole('button', { name: 'Открыть фото' });
  expect(button.querySelector('img')).toMatchObject({ width: 280, height: 140 });

  await user.click(button);
  expect((await screen.findByRole('dialog')).querySelector('img')).toHaveAttribute('src', '/large');

  await user.click(screen.getByRole('button', { name: 'Закрыть' }));
  expect(screen.queryByRole('dialog')).toBeNull();
});

test('a voice note can be downloaded as well as played, and what is missing says why', async () => {
  const { log } = await openChat({
    attachments: [
      {
        id: 'v',
        kind: 'voice',
        label: 'Голосовое сообщение',
        state: 'ready',
        url: '/voice',
        size: 2048,
      },
      { id: 'f', kind: 'file', label: 'Видео', state: 'unavailable', detail: 'Файл больше 20 МБ.' },
    ],
  });
  expect(log.getByRole('link', { name: 'Скачать, 2 кБ' })).toHaveAttribute('href', '/voice');
  expect(log.getByText('Файл больше 20 МБ.')).toBeVisible();
});

test('an edited message is marked, with its old text still readable', async () => {
  await openChat({ content: 'дом 15', earlierContents: ['дом 5'] });
  expect(screen.getByRole('log')).toHaveTextContent(/дом 15.*изменено.*Было: дом 5/);
});

test('an undelivered reply gives its reason and can be queued again', async () => {
  const reply = {
    author: 'operator',
    status: 'failed',
    statusReason: 'Клиент заблокировал бота.',
  } as const;
  const { user, server, log } = await openChat(reply);
  expect(screen.getByRole('log')).toHaveTextContent(/Не доставлено.*Клиент заблокировал бота/);

  await user.click(log.getByRole('button', { name: 'Повторить' }));
  await meanwhile(() =>
    server.resend.resolve(aMessage({ ...reply, status: 'queued', version: 2 })),
  );
  expect(log.getByRole('img', { name: 'В очереди' })).toBeVisible();
});

test('the closing of WhatsApp’s window is explained before the operator types', async () => {
  const { clock } = await openChat({}, { channel: 'whatsapp', replyUntil: NOW + 60_000 });
  expect(screen.queryByText('WhatsApp не примет ответ.')).toBeNull();
  await meanwhile(() => clock.advance(60_000));
  expect(screen.getByText('WhatsApp не примет ответ.')).toBeVisible();
});

test('a channel that is down is named, with why, until it is back', async () => {
  const { socket } = await openChat();
  const say = (trouble: string | null) =>
    meanwhile(() => socket.push({ shop: aShop({ channels: [{ name: 'telegram', trouble }] }) }));
  await say('Токен не подходит.');
  expect(screen.getByRole('alert')).toHaveTextContent('Нет связи с Telegram. Токен не подходит.');
  await say(null);
  expect(screen.queryByRole('alert')).toBeNull();
});
