import { chatSelectionMachine } from '../../../../src/client/features/inbox/selection/chat-selection.machine';
import { start } from '../../../support/client/start';

it('reports each change of chat once, and nothing for a repeat', () => {
  const { actor, reports, state } = start(() => chatSelectionMachine);
  actor.send({ type: 'chat.close' });
  for (const chatId of ['a', 'a', 'b']) actor.send({ type: 'chat.select', chatId });
  expect(state()).toBe('chosen');
  actor.send({ type: 'chat.close' });
  expect(state()).toBe('none');
  expect(reports.map(({ chatId }) => chatId)).toEqual(['a', 'b', null]);
});
