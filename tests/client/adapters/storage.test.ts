/** @jest-environment jsdom */
import { createLocalLocks } from '../../../src/client/adapters/browser/locks';
import { openStore } from '../../../src/browser/storage';
import { openWritten } from '../../../src/client/adapters/browser/written';
import { anUnsent } from '../../support/client/builders';

const openDrafts = () => openWritten(openStore, true).drafts;
const openUnsent = () => openWritten(openStore, true).unsent;
const refuse = () => {
  throw new Error('Storage refused');
};

afterEach(() => {
  jest.restoreAllMocks();
  localStorage.clear();
});

it('keeps a draft per chat, and leaves no key for an empty one', () => {
  openDrafts().write('a', 'Черновик');
  expect([openDrafts().read('a'), openDrafts().read('b')]).toEqual(['Черновик', '']);
  openDrafts().write('a', '');
  expect(localStorage).toHaveLength(0);
});

it('opens what the first release stored', () => {
  localStorage.setItem('prilavok.draft.a', 'Черновик');
  localStorage.setItem(
    'prilavok.unsent.x',
    '{"clientId":"x","chatId":"a","content":"Да","aiEnabled":true,"createdAt":1,"status":"unknown"}',
  );
  expect(openDrafts().read('a')).toBe('Черновик');
  expect(openUnsent().all()).toEqual([
    anUnsent({ clientId: 'x', content: 'Да', createdAt: 1, status: 'unknown' }),
  ]);
});

it("lists every tab's unsent messages oldest first, and leaves unreadable ones alone", () => {
  localStorage.setItem('prilavok.unsent.torn', '{"clientId":');
  openUnsent().add(anUnsent({ clientId: 'late', createdAt: 2 }));
  openUnsent().add(anUnsent({ clientId: 'early', createdAt: 1 }));
  expect(openUnsent().all()).toMatchObject([{ clientId: 'early' }, { clientId: 'late' }]);
  expect(localStorage).toHaveLength(3);
});

it('does not bring a removed message back by marking it', () => {
  const unsent = openUnsent();
  unsent.add(anUnsent({ clientId: 'x' }));
  openUnsent().remove('x');
  unsent.mark('x', 'failed');
  expect(unsent.all()).toEqual([]);
});

it.each([
  ['full', () => jest.spyOn(Storage.prototype, 'setItem').mockImplementation(refuse)],
  ['forbidden', () => jest.spyOn(window, 'localStorage', 'get').mockImplementation(refuse)],
])('keeps messages in memory when storage is %s', (_, breakStorage) => {
  breakStorage();
  const unsent = openUnsent();
  unsent.add(anUnsent({ clientId: 'x' }));
  unsent.mark('x', 'sending');
  expect(unsent.all()).toMatchObject([{ status: 'sending' }]);
  unsent.remove('x');
  expect(unsent.all()).toEqual([]);
});

it('tells only of unsent messages, and only while watched', () => {
  const changed: string[] = [];
  const stop = openUnsent().watch((clientId) => changed.push(clientId));
  const change = (key: string, newValue: string | null) =>
    window.dispatchEvent(new StorageEvent('storage', { key, newValue }));
  change('prilavok.unsent.gone', null);
  change('prilavok.unsent.marked', '{}');
  change('prilavok.draft.a', null);
  stop();
  change('prilavok.unsent.later', null);
  expect(changed).toEqual(['gone', 'marked']);
});

it('passes a lock on after a task that failed', async () => {
  const withLock = createLocalLocks();
  const failing = withLock('a', () => Promise.reject(new Error('failed')));
  const following = withLock('a', async () => 'ran');
  await expect(failing).rejects.toThrow('failed');
  await expect(following).resolves.toBe('ran');
});
