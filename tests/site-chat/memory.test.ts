import { createMemory } from '../../src/site-chat/adapters/memory';
import { fakeStorage } from './support/fake-storage';

test('lasts as long as the page where storage is blocked', () => {
  const memory = createMemory(() => {
    throw new Error('SecurityError');
  });
  memory.write('token', 'token');
  memory.keepUnsent({ clientId: 'a', content: 'один', time: 1 });

  expect(memory.read('token')).toBe('token');
  expect(memory.read('draft')).toBe('');
});

test('opens what earlier releases stored, and skips a damaged entry', () => {
  const storage = Object.assign(fakeStorage(), {
    'prilavok.site.token': 'token',
    'prilavok.site.unsent.a': '{"clientId":"a","content":"два","time":2}',
    'prilavok.site.unsent.b': '{"clientId":"b","content":"один","time":1}',
    'prilavok.site.unsent.c': '{"clientId"',
  });
  const memory = createMemory(() => storage);

  expect(memory.read('token')).toBe('token');
  expect(memory.unsent().map(({ content }) => content)).toEqual(['один', 'два']);
});
