import type { InjectOptions } from 'fastify';
import type { Role } from '../../../src/contract/session';
import { Journal } from '../../../src/server/platform/journal';
import { hashPassword } from '../../../src/server/shop/staff/password';
import { addOperator } from '../../../src/server/shop/staff/store';
import type { TestServer } from './test-server';

export const PASSWORD = 'майский ландыш';

/** Its hash is cheap, to keep tests quick. */
export async function anAccount(server: Pick<TestServer, 'db'>, name = 'Анна', role?: Role) {
  const hash = await hashPassword(PASSWORD, { N: 2 ** 4, r: 8, p: 1 });
  await new Journal(server.db, () => 0).write((tx) => addOperator(tx, name, hash, role));
}

export const trySignIn = (
  server: TestServer,
  name: string,
  password = PASSWORD,
  options?: InjectOptions,
) => server.post('/api/session', { name, password }, options);

/** Options for a request or a socket that carry a new session. */
export async function signIn(server: TestServer, name = 'Анна', password = PASSWORD) {
  const { cookies, body } = await trySignIn(server, name, password);
  if (!cookies[0]) throw new Error(body);
  return { headers: { cookie: `${cookies[0].name}=${cookies[0].value}` } };
}

export async function aSignedIn(server: TestServer, name = 'Анна', role?: Role) {
  await anAccount(server, name, role);
  return signIn(server, name);
}
