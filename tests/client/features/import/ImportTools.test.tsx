import { screen } from '@testing-library/react';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

const SLOW = { timeout: 20_000 };

test('only the owner sees import and export', async () => {
  const { user, server, doubtSession } = renderApp('extended', '/guide');
  const signedIn = (role: 'owner' | 'operator') =>
    meanwhile(() =>
      server.readSession.resolve({ required: true, operator: { id: '1', name: 'Аня', role } }),
    );
  await signedIn('owner');
  await user.click(await screen.findByRole('button', { name: 'Экспорт' }, SLOW));
  expect(server.download.args()).toEqual([['guide/export']]);

  await meanwhile(doubtSession);
  await signedIn('operator');
  expect(screen.queryByRole('button', { name: /Импорт|Экспорт/ })).toBeNull();
});
