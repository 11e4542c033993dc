import type { Page } from '@playwright/test';

/** The Chats screen, by the names an operator sees. */
export function inboxOf(page: Page) {
  const composer = page.getByRole('textbox', { name: 'Сообщение' });
  const list = page.getByRole('region', { name: 'Список чатов' });
  const row = (name: string) => list.getByRole('button', { name });
  return {
    list,
    row,
    composer,
    log: page.getByRole('log', { name: 'История переписки' }),
    toast: page.getByRole('alertdialog'),
    search: page.getByPlaceholder('Поиск чатов...'),
    open: (name: string) => row(name).click(),
    async say(text: string) {
      await composer.fill(text);
      await composer.press('Enter');
    },
  };
}
