import { openStores } from '../../src/site-chat/adapters/stores';
import { fakeStorage } from './support/fake-storage';

test('lasts as long as the page where storage is blocked', () => {
  const { store, unsent } = openStores(() => {
    throw new Error('SecurityError');
  });
  store.write('token', 'token');
  unsent.add({ clientId: 'a', content: 'один', time: 1 });

  expect(store.read('token')).toBe('token');
  expect(unsent.all()).toHaveLength(1);
  expect(store.read('draft')).toBe('');
});

test('opens what earlier releases stored, and skips a damaged entry', () => {
  const storage = Object.assign(fakeStorage(), {
    'prilavok.site.token': 'token',
    'prilavok.site.unsent.a': '{"clientId":"a","content":"два","time":2}',
    'prilavok.site.unsent.b': '{"clientId":"b","content":"один","time":1}',
    'prilavok.site.unsent.c': '{"clientId"',
  });
  const { store, unsent } = openStores(() => storage);

  expect(store.read('token')).toBe('token');
  expect(unsent.all().map(({ content }) => content)).toEqual(['один', 'два']);
});

test('writes the released keys and values', () => {
  const storage = fakeStorage();
  const { store, unsent } = openStores(() => storage);
  store.write('token', 'token');
  store.write('draft', 'Хочу');
  store.write('draft', '');
  unsent.add({ content: 'один', clientId: 'a', time: 1 });

  expect({ ...storage }).toEqual({
    'prilavok.site.token': 'token',
    'prilavok.site.unsent.a': '{"content":"один","clientId":"a","time":1}',
  });
});
