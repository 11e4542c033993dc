import type { QuickReply } from '../../../../../src/client/model/quick-reply';
import { quickRepliesMachine } from '../../../../../src/client/features/inbox/composer/quick-replies.machine';
import { fakeRequests } from '../../../../support/client/fake-requests';
import { start } from '../../../../support/client/start';

const replies = (...texts: string[]) =>
  texts.map((text) => ({ id: text, title: text, text, isSample: false }));

function startPicker() {
  const find = fakeRequests<[string], QuickReply[]>('find');
  return { ...start(() => quickRepliesMachine, { find: find.call, query: '' }), find };
}

it('moves round the replies in both directions, and hands up the current or the clicked one', async () => {
  const { actor, find, reports } = startPicker();
  await find.resolve(replies('один', 'два', 'три'));
  for (const by of [-1, 1, 1]) {
    actor.send({ type: 'reply.move', by });
    actor.send({ type: 'reply.pick' });
  }
  actor.send({ type: 'reply.pick', index: 2 });
  expect(reports.map(({ text }) => text)).toEqual(['три', 'один', 'два', 'три']);
});

it('an early Enter picks the first that the latest query finds', async () => {
  const { actor, find, reports } = startPicker();
  await find.resolve(replies('один', 'два'));
  actor.send({ type: 'reply.move', by: 1 });
  actor.send({ type: 'query.change', query: 'р' });
  actor.send({ type: 'query.change', query: 'ро' });
  await find.all[1]!.resolve(replies('ромашки'));
  actor.send({ type: 'reply.pick' });
  await find.resolve(replies('розы', 'ромашки'));
  expect(reports).toEqual([{ type: 'draft.insert', text: 'розы' }]);
});

it('tells a Guide that did not load from one that has no such entry', async () => {
  const { actor, find, state } = startPicker();
  await find.reject(new Error('no Guide'));
  expect(state()).toBe('failed');
  actor.send({ type: 'query.change', query: 'щ' });
  await find.resolve([]);
  expect(state()).toBe('nothingFound');
});
