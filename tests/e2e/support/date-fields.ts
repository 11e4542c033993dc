import type { Locator } from '@playwright/test';

/** Types a day or a time as it reads, `08.03.2027` or `08:30`, into the field of that name. */
export async function typeInto(scope: Locator, name: string, text: string): Promise<void> {
  await scope.getByRole('group', { name, exact: true }).getByRole('spinbutton').first().click();
  await scope.page().keyboard.type(text.replace(/\D/g, ''));
}
