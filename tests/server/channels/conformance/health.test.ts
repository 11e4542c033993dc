import { aConnectedShop, text, vera } from './connected-shop';
import { subjects } from './fakes';
import { eventually } from './operator';

const reasons = {
  badToken: /Токен не подходит/,
  serverError: /не отвечает/,
  conflict: /другая программа/,
};

describe.each(subjects)('$title', (subject) => {
  const outages: (keyof typeof reasons)[] = ['badToken', 'serverError'];
  if (subject.reportsRival) outages.push('conflict');

  test.each(outages)('says that it is down on %s, and reconnects by itself', async (outage) => {
    const { fake, operator, hears, restart } = await aConnectedShop(subject);
    const shows = (trouble: unknown) =>
      eventually(async () =>
        expect(await operator.channels()).toEqual([{ name: fake.name, trouble }]),
      );
    await hears(vera, text('До'));
    await shows(null);

    fake.setOutage(outage);
    if (subject.pushes) await restart();
    await shows(expect.stringMatching(reasons[outage]));

    fake.setOutage(null);
    expect(await hears(vera, text('После'))).toMatchObject({ texts: ['До', 'После'] });
    await shows(null);
  });
});
