import { chatMatcher } from '../../../src/client/model/chat';
import { aChat } from '../../support/client/builders';

const chats = [
  aChat({ id: 'a', name: 'Алёна' }),
  aChat({ id: 'b', name: '+7916', lastMessage: { content: 'Нужны РОЗЫ (15)', timestamp: null } }),
];

it.each([
  ['алена', 'a'],
  [' розы ', 'b'],
  ['+79', 'b'],
  ['(15', 'b'],
  ['.*', ''],
  [' ', 'ab'],
])('a search for %j finds %j by name or last message', (query, found) => {
  expect(chats.filter(chatMatcher(query)).map(({ id }) => id)).toEqual([...found]);
});
