import { readSettings } from '../../../src/server/admin/settings';
import { aTempFolder } from '../../support/server/cleanup';

const read = (env: Record<string, string>) => readSettings(env, aTempFolder()).messengers;

test('only a configured messenger is there, at its own address unless given another', () => {
  const vk = { VK_TOKEN: 't', VK_GROUP_ID: '7', VK_API_ROOT: 'http://127.0.0.1:1/method/' };

  expect(
    read({ TELEGRAM_BOT_TOKEN: '1:a', TELEGRAM_PROXY: 'socks5://u:p@127.0.0.1:2', ...vk }),
  ).toEqual({
    telegram: {
      token: '1:a',
      apiRoot: 'https://api.telegram.org',
      proxy: 'socks5://u:p@127.0.0.1:2',
    },
    vk: { token: 't', groupId: '7', apiRoot: 'http://127.0.0.1:1/method' },
  });
});

test('MAX gets a webhook with a public address, and a secret that outlives a restart', () => {
  const webhookOf = (env: object) =>
    read({ MAX_BOT_TOKEN: 't', PUBLIC_URL: 'https://shop.example/', ...env }).max?.webhook;
  const url = 'https://shop.example/webhooks/max';

  for (const PUBLIC_URL of ['', 'http://shop.example', 'https://shop.example:8443']) {
    expect(webhookOf({ PUBLIC_URL })).toBeUndefined();
  }
  expect(webhookOf({ PUBLIC_URL: 'https://shop.example:443' })?.url).toBe(url);
  expect(webhookOf({ MAX_WEBHOOK_SECRET: 'given' })).toEqual({ url, secret: 'given' });
  expect(webhookOf({})).toEqual(webhookOf({}));
  expect(webhookOf({})).not.toEqual(webhookOf({ MAX_BOT_TOKEN: 'other' }));
});

test.each([
  ['VK_GROUP_ID', { VK_TOKEN: 'secret' }],
  ['VK_GROUP_ID', { VK_TOKEN: 'secret', VK_GROUP_ID: 'club7' }],
  ['MAX_BOT_TOKEN', { MAX_WEBHOOK_SECRET: 'secret' }],
  ['WHATSAPP_APP_SECRET', { WHATSAPP_TOKEN: 'secret', WHATSAPP_PHONE_NUMBER_ID: '1' }],
  ['TELEGRAM_BOT_TOKEN', { TELEGRAM_BOT_TOKEN: '1:secret/x' }],
  ['TELEGRAM_PROXY', { TELEGRAM_BOT_TOKEN: '1:a', TELEGRAM_PROXY: 'u:secret@127.0.0.1:2' }],
])('one line names %s, and no value', (name, env) => {
  expect(() => read(env)).toThrow(new RegExp(`^Неверная настройка ${name}: (?!.*secret).+$`));
});
