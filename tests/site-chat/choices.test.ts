import { openChoices } from '../../src/site-chat/visit/visit.machine';
import { settled } from '../support/client/fake-requests';
import { aMessage, openPage } from './support/open-page';

const question = aMessage('1', { author: 'assistant', choices: ['Доставка', 'Самовывоз'] });

async function aPageWithQuestion(asksConsent = false) {
  const page = openPage({ token: 'known', asksConsent });
  await page.connect([question]);
  return {
    ...page,
    press: (choice: string) => page.visit.send({ type: 'choice.press', choice }),
    choices: () =>
      openChoices(page.visit.getSnapshot().context.messages, page.outbox.getSnapshot()),
  };
}

test('a press sends its label once, takes the buttons away and leaves the draft', async () => {
  const page = await aPageWithQuestion();
  page.composer.send({ type: 'draft.change', draft: 'А откры' });
  expect(page.choices()).toEqual(question.choices);
  page.press('Доставка');
  page.press('Доставка');
  await settled();
  expect([page.unsent(), page.choices()]).toEqual([['Доставка'], []]);

  await page.send.resolve(aMessage('2', { content: 'Доставка' }));
  page.press('Самовывоз');
  expect([page.unsent(), page.choices()]).toEqual([[], []]);
  expect(page.composer.getSnapshot().context.draft).toBe('А откры');
});

test('the buttons go when the shop writes again', async () => {
  const page = await aPageWithQuestion();
  page.emit({ type: 'live.changed', message: aMessage('2', { author: 'operator' }) });

  expect(page.choices()).toEqual([]);
});

test('a press waits for consent like any message', async () => {
  const page = await aPageWithQuestion(true);
  page.press('Доставка');

  expect(page.unsent()).toEqual([]);
  expect(page.composer.getSnapshot().context.consent).toBe('missed');
});
