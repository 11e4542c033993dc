import { render, screen, within } from '@testing-library/react';
import { createToasts } from '../../../src/client/adapters/browser/toasts';
import { CrashBoundary } from '../../../src/client/app/CrashBoundary';
import { aShop } from '../../support/client/builders';
import { meanwhile, renderApp } from '../../support/dom/render-app';

test('the navigation names the three screens and marks the current one', () => {
  renderApp();
  const links = within(screen.getByRole('navigation')).getAllByRole('link');

  expect(links.map((link) => [link.textContent, link.getAttribute('href')])).toEqual([
    ['Чаты', '/'],
    ['Гид', '/guide'],
    ['Аналитика', '/analytics'],
  ]);
  expect(screen.getByRole('link', { current: 'page' })).toHaveTextContent('Чаты');
});

test('/knowledge gives way to /guide without a history entry', async () => {
  const entries = window.history.length;
  await meanwhile(() => renderApp('basic', '/knowledge'));

  expect(window.location.pathname).toBe('/guide');
  expect(window.history.length).toBe(entries);
});

test.each(['/guide/', '/Guide'])('%s is the Guide too', async (path) => {
  await meanwhile(() => renderApp('basic', path));
  expect(screen.getByRole('link', { current: 'page' })).toHaveTextContent('Гид');
});

test('an unknown address says so and leads back to the chats', async () => {
  const { user } = renderApp('basic', '/nowhere');
  expect(await screen.findByText('Страница не найдена')).toBeVisible();

  await user.click(screen.getByRole('button', { name: 'Перейти к чатам' }));
  expect(screen.getByText('Выберите чат для начала работы')).toBeVisible();
});

test('a toast replaces the one before it', async () => {
  renderApp();
  const notify = createToasts();
  await meanwhile(() => notify({ tone: 'neutral', title: 'Первое', text: 'раз' }));
  await meanwhile(() => notify({ tone: 'negative', title: 'Второе', text: 'два' }));

  expect(screen.getByRole('alertdialog')).toHaveTextContent('Второе два');
  expect(screen.queryByText('Первое')).toBeNull();
});

test('a crash becomes a message and a reload button', () => {
  const logged = jest.spyOn(console, 'error').mockImplementation(() => {});
  const Broken = () => {
    throw new Error('broken');
  };
  render(
    <CrashBoundary>
      <Broken />
    </CrashBoundary>,
  );
  logged.mockRestore();

  expect(screen.getByRole('alert')).toHaveTextContent('Что-то пошло не так');
  expect(screen.getByRole('button', { name: 'Перезагрузить' })).toBeVisible();
});

test('a notice stays up for as long as the live connection is down', async () => {
  const { socket, clock } = renderApp('extended');
  await meanwhile(socket.close);
  await meanwhile(() => clock.advance(1_000));
  await meanwhile(socket.close);
  await meanwhile(() => clock.advance(1_000));
  expect(screen.getByText(/Нет связи с сервером/)).toBeVisible();

  await meanwhile(socket.reset);
  expect(screen.queryByText(/Нет связи с сервером/)).toBeNull();
});

test('the sample banner links to the customer’s page and goes with the samples', async () => {
  const { server, user } = renderApp('extended');
  await meanwhile(() => server.readShop.resolve(aShop({ hasSamples: true })));
  expect(screen.getByRole('link', { name: 'Написать как клиент' })).toHaveAttribute(
    'href',
    '/chat',
  );

  await meanwhile(() => server.readSession.resolve({ required: false, operator: null }));
  await user.click(screen.getByRole('button', { name: 'Удалить примеры' }));
  await meanwhile(() => server.removeSamples.resolve(aShop({ hasSamples: false })));
  expect(screen.queryByText('Написать как клиент')).toBeNull();
});
