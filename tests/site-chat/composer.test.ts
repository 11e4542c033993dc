import { MAX_MESSAGE_LENGTH } from '../../src/contract/limits';
import { openPage } from './support/open-page';

test('sends trimmed text once, however often it is submitted', async () => {
  const page = openPage();
  await page.write('  Есть пионы?\nБелые \n');
  page.composer.send({ type: 'draft.submit' });

  expect(page.unsent()).toEqual(['Есть пионы?\nБелые']);
  expect(openPage({ storage: page.storage }).composer.getSnapshot().context.draft).toBe('');
});

test('sends nothing blank', async () => {
  const page = openPage();
  await page.write(' \n ');

  expect(page.unsent()).toEqual([]);
});

test('keeps a text over the limit, and sends one at the limit', async () => {
  const page = openPage();
  await page.write('я'.repeat(MAX_MESSAGE_LENGTH + 1));
  expect(page.composer.getSnapshot().value).toBe('tooLong');
  expect(page.composer.getSnapshot().context.draft).toHaveLength(MAX_MESSAGE_LENGTH + 1);

  await page.write('я'.repeat(MAX_MESSAGE_LENGTH));
  expect(page.unsent()).toHaveLength(1);
});

test('brings the draft back after a reload, ready to send', () => {
  const page = openPage();
  page.composer.send({ type: 'draft.change', draft: 'Хочу бук' });

  const reloaded = openPage({ storage: page.storage }).composer.getSnapshot();
  expect(reloaded.context.draft).toBe('Хочу бук');
  expect(reloaded.can({ type: 'draft.submit' })).toBe(true);
});
