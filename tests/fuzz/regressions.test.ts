import { parseChats, parseMessages } from '../../src/client/adapters/basic/parse-replies';
import { readReply } from '../../src/server/assistant/model/reply';

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

describe('in Basic', () => {
  test('a chat that is listed twice has one row, the first', () => {
    const rows = parseChats('[{"id":1,"name":"Вера"},{"id":"1","name":"Олег"}]');

    expect(rows).toMatchObject([{ id: '1', name: 'Вера' }]);
  });

  test.each(['\ud83d', '.', '..'])('a chat whose id %j fits no URL has no row', (id) => {
    expect(idsOf(parseChats(JSON.stringify([{ id }, { id: '💐.' }])))).toEqual(['💐.']);
  });

  test('the id made up for a repeated message is not one already in use', () => {
    const rows = parseMessages('[{"id":"a#2"},{"id":"a"},{"id":"a"}]');

    expect(idsOf(rows)).toEqual(['a#2', 'a', 'a#2#2']);
  });

  test.each([8.64e15, '-271821-04-20T00:00:00Z'])('the time %j reads as unknown', (timestamp) => {
    expect(parseMessages(JSON.stringify([{ timestamp }]))).toMatchObject([{ timestamp: null }]);
  });
});

describe("a model's wording", () => {
  const read = (answer: string) =>
    readReply({
      choices: [{ finish_reason: 'stop', message: { content: JSON.stringify({ answer }) } }],
    });

  test.each(['\0', 'Да\u001b', 'Да \ud83d', '\u200b'])('%j is malformed', (answer) => {
    expect(() => read(answer)).toThrow(expect.objectContaining({ code: 'malformed' }));
  });

  test('may hold line breaks and joined emoji', () => {
    expect(read('Да\r\n👩‍🌾').answer).toBe('Да\r\n👩‍🌾');
  });
});
