import { aChat, aMessage, aPage, NOW } from '../../support/client/builders';
import { startApp } from '../../support/client/start-app';

describe('in Basic, a chat opened by its address before the list has loaded', () => {
  const first = aMessage({ content: 'Есть тюльпаны?' });
  const second = aMessage({ id: 'm2', content: 'Жёлтые', timestamp: NOW + 1 });

  it.each([
    ['list', 'messages'],
    ['messages', 'list'],
  ] as const)(
    'shows a message written between the two requests (%s replies first)',
    async (...order) => {
      const { open, server, texts } = startApp();
      const reply = {
        list: () => server.list.resolve(aPage([aChat({ lastMessage: second })])),
        messages: () => server.messages.resolve(aPage([first])),
      };
      open('a');
      for (const request of order) await reply[request]();
      await server.messages.resolve(aPage([second, first]));
      expect(texts()).toEqual(['Есть тюльпаны?', 'Жёлтые']);
    },
  );

  it('fetches its messages once when the row tells nothing new', async () => {
    const { open, server } = startApp();
    open('a');
    await server.messages.resolve(aPage([second, first]));
    await server.list.resolve(aPage([aChat({ lastMessage: first })]));
    expect(server.messages.all).toHaveLength(1);
  });
});

it('in Basic, shows once a reply that is listed before it is acknowledged', async () => {
  const { open, say, server, texts } = startApp();
  const page = aPage([aMessage({ id: 'm2', author: null, content: 'Да' }), aMessage()]);
  open('a');
  await say('Да');
  await server.messages.resolve(page);
  await server.send.resolve(null);
  await server.messages.resolve(page);
  expect(texts()).toEqual(['Здравствуйте!', 'Да']);
});

it('counts nothing of a page as seen before the view has drawn it', async () => {
  const { open, say, see, server, conversation } = startApp('extended');
  const own = aMessage({ id: 'm2', position: 2, author: 'operator' });
  open('a');
  await say('Да');
  await server.send.resolve(own);
  see();
  await server.messages.resolve(aPage([own, aMessage({ position: 1 })]));
  expect(conversation().readMarker.getSnapshot().context.seen.seenUpTo).toBe('0');
});
