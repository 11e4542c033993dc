import { anAccount } from '../../support/server/accounts';
import { afterTest } from '../../support/server/cleanup';
import { aServer } from '../../support/server/test-server';

const publicUrl = 'https://shop.example';

test.each([
  [{ publicUrl }, [[expect.stringMatching(/^Внимание: PUBLIC_URL.+TRUST_PROXY=127\.0\.0\.1$/)]]],
  [{ publicUrl, trustProxy: ['127.0.0.1'] }, []],
  [{}, []],
])('with %j the server starts, and warns only of an undeclared proxy', async (given, warnings) => {
  const server = await aServer();
  await anAccount(server);
  const warn = jest.spyOn(console, 'warn').mockImplementation();
  afterTest(() => warn.mockRestore());

  await server.restart(given);
  expect(warn.mock.calls).toEqual(warnings);
  expect((await server.get('/api/session')).statusCode).toBe(200);
});
