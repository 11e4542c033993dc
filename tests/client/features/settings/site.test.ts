import {
  createEmbedLineMachine,
  reachOf,
} from '../../../../src/client/features/settings/site/embed-line.machine';
import { linkOf, wrongSiteIn } from '../../../../src/client/features/settings/site/widget-form';
import { fakeRequests } from '../../../support/client/fake-requests';
import { start } from '../../../support/client/start';

test('says so when the browser refuses to copy the line', async () => {
  const copy = fakeRequests<[string], void>('copy');
  const site = { address: 'https://chat.example.ru', copy: copy.call };
  const { actor, context } = start(() => createEmbedLineMachine(site), {});
  actor.send({ type: 'line.copy' });
  await copy.reject(new Error('NotAllowedError'));

  expect(context().line).toBe('<script src="https://chat.example.ru/widget.js" async></script>');
  expect(actor.getSnapshot().value).toBe('refused');
});

test.each([
  ['http://localhost:8788', 'computer'],
  ['http://127.0.0.1:8788', 'computer'],
  ['http://[::1]:8788', 'computer'],
  ['http://192.168.1.5:8788', 'network'],
  ['http://kassa:8788', 'network'],
  ['http://203.0.113.5', 'insecure'],
  ['https://10.example.ru', 'anyone'],
])('%s is open to: %s', (address, reach) => expect(reachOf(address)).toBe(reach));

test.each([
  [' ', ''],
  ['мойсайт.рф/политика', 'https://мойсайт.рф/политика'],
  ['http://shop.ru/privacy ', 'http://shop.ru/privacy'],
  ['javascript:alert(1)', null],
  ['политика', null],
])('the link «%s» is saved as %s', (typed, link) => expect(linkOf(typed)).toBe(link));

test('names the line that is no site', () => {
  expect(wrongSiteIn('shop.ru, www.shop.ru/\n\nмойсайт.рф')).toBeUndefined();
  expect(wrongSiteIn('shop.ru\nмойсайт')).toBe('мойсайт');
});
