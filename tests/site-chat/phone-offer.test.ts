import { ShopError } from '../../src/site-chat/model/ports';
import { aMessage, openPage } from './support/open-page';

const NOTICE = aMessage('2', { author: 'assistant' });
const noReply = new ShopError({ kind: 'network' });

async function aHandedOffVisitor(options?: Parameters<typeof openPage>[0]) {
  const page = openPage({ token: 'token', ...options });
  await page.connect([aMessage('1'), NOTICE]);
  const offer = page.visit.getSnapshot().children.phoneOffer!;
  const submit = (phone: string) => {
    offer.send({ type: 'phone.change', phone });
    offer.send({ type: 'phone.submit' });
  };
  return { ...page, offer, submit, state: () => offer.getSnapshot().value };
}

test('asks the shop after each new message of the assistant’s, and again if it gets no reply', async () => {
  const page = await aHandedOffVisitor();
  await page.isPhoneWanted.resolve(false);
  page.emit({ type: 'live.changed', message: NOTICE });
  page.emit({ type: 'live.changed', message: aMessage('3', { author: 'operator' }) });
  expect(page.state()).toBe('idle');

  page.emit({ type: 'live.changed', message: aMessage('4', { author: 'assistant' }) });
  await page.isPhoneWanted.reject(noReply);
  await page.clock.advance(5_000);
  await page.isPhoneWanted.resolve(true);
  expect(page.state()).toBe('offered');
});

test('once declined, is not made again in that conversation', async () => {
  const page = await aHandedOffVisitor();
  await page.isPhoneWanted.resolve(true);
  page.offer.send({ type: 'offer.dismiss' });

  expect((await aHandedOffVisitor({ storage: page.storage })).state()).toBe('idle');
  expect((await aHandedOffVisitor({ storage: page.storage, token: 'new' })).state()).toBe(
    'checking',
  );
});

test('keeps the number through an outage', async () => {
  const page = await aHandedOffVisitor();
  await page.isPhoneWanted.resolve(true);
  page.submit('89001234567');
  await page.leavePhone.reject(noReply);
  expect(page.offer.getSnapshot().context).toMatchObject({
    phone: '89001234567',
    problem: 'Не удалось связаться с магазином.',
  });

  page.offer.send({ type: 'phone.submit' });
  await page.leavePhone.resolve('+79001234567');
  expect(page.state()).toBe('thanked');
});

test('without the consent that the shop asks for, no number, text or photo leaves', async () => {
  const page = await aHandedOffVisitor({ asksConsent: true });
  await page.isPhoneWanted.resolve(true);
  page.submit('89001234567');
  page.composer.send({ type: 'files.choose', files: [new File([], 'a.png')] });
  await page.write('Есть пионы?');
  expect([page.leavePhone.all, page.upload.all, page.unsent()]).toEqual([[], [], []]);

  page.composer.send({ type: 'consent.change', isGiven: true });
  const reloaded = openPage({ storage: page.storage, asksConsent: true });
  reloaded.composer.send({ type: 'draft.submit' });
  expect(reloaded.unsent()).toEqual(['Есть пионы?']);
});
