import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { fromRoot, readJson } from '../../src/tooling/setup/project.js';
import {
  checkedAmong,
  clientOf,
  defaultsIn,
  liveFrames,
  signedIn,
  usageIn,
  type Json,
} from './client';
import { breakingChanges } from './openapi';
import { releases, test } from './releases';

/** Each field that frames of each type and changes of each kind carry, with its type. */
function fieldsIn(value: Json, at = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsIn(item, at));
  if (value === null || typeof value !== 'object')
    return [`${at}: ${value === null ? null : typeof value}`];
  const tag = value.type ?? value.kind;
  return Object.entries(value).flatMap(([name, field]) =>
    fieldsIn(field, `${at}${tag ? `(${tag})` : ''}.${name}`),
  );
}

const kindsIn = (frames: Json[]) =>
  new Set(
    frames
      .filter(({ type }) => type !== 'heartbeat')
      .flatMap(({ type, changes = [] }) => [type, ...changes.map(({ kind }) => kind)]),
  );

for (const { version, read, shop, session, openFolder } of releases) {
  test(`every route and field of ${version} stands`, async ({ server }) => {
    await openFolder(server);
    const today = await clientOf(server, session).read('/api/openapi.json');

    expect(breakingChanges(read('openapi'), today)).toEqual([]);
  });

  test(`a socket of ${version} gets all its fields, and no new kind of frame`, async ({
    server,
  }) => {
    await openFolder(server);
    const boris = await signedIn(server, 'Борис', shop.passwords.Борис);
    const today = await liveFrames(server, clientOf(server, session), boris);

    for (const [who, frames] of Object.entries<Json>(read('frames'))) {
      const fields = fieldsIn(today[who]);
      expect(fieldsIn(frames).filter((field) => !fields.includes(field))).toEqual([]);
      expect(kindsIn(today[who])).toEqual(kindsIn(frames));
    }
  });

  test(`every command, flag and setting of ${version} is still known`, async ({ server }) => {
    const { usage, defaults, checked } = read('command-line');

    expect(usageIn(await server.run(['--help']))).toEqual(expect.arrayContaining(usage));
    expect(defaultsIn(readFileSync(fromRoot('.env.example'), 'utf8'))).toMatchObject({
      ...defaults,
      // A value here would lock the field in Settings, which starts at the same default.
      ...{ SHOP_TIMEZONE: '', LLM_TIMEOUT_MS: '', LLM_WORDING: '' },
    });
    expect(await checkedAmong(server, checked)).toEqual(checked);
  });
}

test('the released commands run with no more than they needed', async ({ server }) => {
  const archive = join(server.dataDir, 'shop.tar.gz');
  const { version } = readJson(fromRoot('package.json'));
  for (const flag of ['--version', '-v']) expect(await server.run([flag])).toBe(`${version}\n`);
  expect(await server.run(['-h'])).toContain('prilavok operator add');

  await server.run(['operator', 'add', 'Анна', '--password-stdin'], 'первый пароль\n');
  await server.run(['operator', 'password', '--password-stdin', 'Анна'], 'второй пароль\n');
  await server.run(['backup', archive]);
  await server.run(['operator', 'remove', 'Анна']);
  expect(await server.run(['operator', 'list'])).not.toContain('Анна');
  await expect(server.run(['restore', archive])).rejects.toMatchObject({ code: 1 });
  await server.run(['restore', archive, '--force']);

  await server.start({ NODE_ENV: 'staging' });
  const anna = await signedIn(server, 'Анна', 'второй пароль');
  expect(await (await anna.request('GET', '/config.js')).text()).toContain('staging');
});

test('each service is set up by no more settings than it needed', async ({ server }) => {
  // A command reads the settings as the server does, but calls none of these services.
  const listing = server.run(['operator', 'list'], '', {
    LLM_BASE_URL: 'http://127.0.0.1/v1',
    LLM_MODEL: 'model',
    TELEGRAM_BOT_TOKEN: '1:token',
    MAX_BOT_TOKEN: 'token',
    VK_TOKEN: 'token',
    VK_GROUP_ID: '1',
    WHATSAPP_TOKEN: 'token',
    WHATSAPP_PHONE_NUMBER_ID: '1',
    WHATSAPP_APP_SECRET: 'secret',
    WHATSAPP_VERIFY_TOKEN: 'word',
  });

  await expect(listing).resolves.toContain(server.dataDir);
});
