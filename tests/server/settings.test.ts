import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '../../src/server/cli/settings';
import { aTempFolder } from '../support/server/cleanup';

test('unset and empty settings have their defaults', () => {
  const folder = aTempFolder();

  expect(readSettings({ PORT: '', PUBLIC_URL: '' }, folder)).toEqual({
    host: '127.0.0.1',
    port: 8788,
    dataDir: join(folder, 'data'),
    shopTimezone: 'Europe/Moscow',
    sampleData: true,
    newChatAi: true,
    extendedApi: true,
    rateLimits: true,
    environment: 'production',
  });
});

test('the environment outranks .env, even one saved by Notepad', () => {
  const folder = aTempFolder();
  writeFileSync(
    join(folder, '.env'),
    '\uFEFFNEW_CHAT_AI=off\r\n# Порт\r\nPORT=1\r\nDATA_DIR="мои данные"\r\nHOST=::1\r\n',
  );

  expect(readSettings({ PORT: '2', RATE_LIMITS: 'OFF' }, folder)).toMatchObject({
    newChatAi: false,
    port: 2,
    dataDir: join(folder, 'мои данные'),
    host: '::1',
    rateLimits: false,
  });
});

test.each([
  ['PORT', '80a', 'от 0 до 65535'],
  ['PORT', '65536', 'от 0 до 65535'],
  ['EXTENDED_API', 'yes', 'on или off'],
  ['SHOP_TIMEZONE', 'Москва', 'Europe/Moscow'],
  ['HOST', '0.0.0.0', 'учётных записей'],
  ['HOST', '::', 'учётных записей'],
  ['HOST', 'shop.example', 'учётных записей'],
  ['PUBLIC_URL', 'https://shop.example', 'учётных записей'],
  ['TRUST_PROXY', '127.0.0.1', 'учётных записей'],
])('%s=%s is refused in one line that names it', (name, value, hint) => {
  expect(() => readSettings({ [name]: value }, aTempFolder())).toThrow(
    new RegExp(`^Неверная настройка ${name}: .*${hint}.*$`),
  );
});
