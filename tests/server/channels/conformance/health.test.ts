import { aConnectedShop, TAKEN, text, vera } from './connected-shop';
import { subjects, type Subject } from './fakes';
import { eventually } from './operator';

const reasons = {
  badToken: /Токен не подходит/,
  serverError: /не отвечает/,
  closed: /Не удалось соединиться/,
};

async function aWatchedShop(subject: Subject) {
  const shop = await aConnectedShop(subject);
  const shows = (trouble: unknown, canSend?: true) =>
    eventually(async () =>
      expect(await shop.operator.channels()).toEqual([{ name: shop.fake.name, trouble, canSend }]),
    );
  const { id } = await shop.hears(vera, text('До'));
  await shows(null);
  return { ...shop, shows, reply: (content: string) => shop.operator.reply(id, content) };
}

describe.each(subjects)('$title', (subject) => {
  test('says why it is down, holds replies meanwhile, and reconnects by itself', async () => {
    const { fake, shows, reply, outcomeOf, received, hears } = await aWatchedShop(subject);
    const written: string[] = [];
    for (const outage of ['badToken', 'serverError', 'closed'] as const) {
      fake.setOutage(outage);
      const replies = [await reply(`${outage} 1`)];
      await shows(expect.stringMatching(reasons[outage]));
      replies.push(await reply(`${outage} 2`));
      written.push(...replies.map(({ content }) => content));

      fake.setOutage(null);
      await shows(null);
      for (const one of replies) expect(await outcomeOf(one)).toMatchObject({ status: TAKEN });
    }

    expect(received(vera)).toEqual(written);
    expect((await hears(vera, text('После'))).texts).toEqual(['До', ...written, 'После']);
  });
});

test.each(subjects.filter(({ reportsRival }) => reportsRival))(
  '$title beside another poller says so, and still sends',
  async (subject) => {
    const { fake, shows, reply, outcomeOf, hears } = await aWatchedShop(subject);
    fake.setOutage('conflict');
    await shows(expect.stringMatching(/другая программа/), true);
    expect(await outcomeOf(await reply('Да'))).toMatchObject({ status: TAKEN });

    fake.setOutage(null);
    expect((await hears(vera, text('После'))).texts).toEqual(['До', 'Да', 'После']);
    await shows(null);
  },
);
