import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '../../../src/server/admin/settings';
import { aTempFolder } from '../../support/server/cleanup';

test('unset and empty settings have their defaults', () => {
  const folder = aTempFolder();

  expect(readSettings({ PORT: '', PUBLIC_URL: '' }, folder)).toEqual({
    host: '127.0.0.1',
    port: 8788,
    publicUrl: null,
    trustProxy: [],
    dataDir: join(folder, 'data'),
    dailyBackup: true,
    shopTimezone: null,
    sampleData: true,
    newChatAi: true,
    extendedApi: true,
    rateLimits: true,
    environment: 'production',
    assistantDelayMs: 2500,
    llm: null,
    llmLocks: {},
    messengers: {},
    messengerRoutes: expect.objectContaining({ telegram: { apiRoot: 'https://api.telegram.org' } }),
    logLevel: null,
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

function readFile(contents: string | Buffer) {
  const folder = aTempFolder();
  writeFileSync(join(folder, '.env'), contents);
  return readSettings({}, folder);
}

test.each([
  ['a line of spaces', 'HOST=::1\n   \nPORT=1\n'],
  ['a line of tabs after an empty value', 'HOST=\r\n\t\r\nPORT=1'],
  ['indents and spaces around the sign', '  # Порт\n  PORT = 1  # свой\n'],
  ['a comment in windows-1251', Buffer.from('# \xcf\xee\xf0\xf2\nPORT=1', 'latin1')],
])('.env loses no setting to %s', (_, contents) => {
  expect(readFile(contents).port).toBe(1);
});

test.each([
  ['UTF-16', Buffer.from('\uFEFFPORT=1', 'utf16le')],
  ['windows-1251', Buffer.from('DATA_DIR=\xe1\xe0\xe7\xe0', 'latin1')],
])('.env with a setting in %s is refused for that', (_, contents) => {
  expect(() => readFile(contents)).toThrow('не в UTF-8');
});

test('the outside address is kept as an origin, and proxies as a list', () => {
  const given = { PUBLIC_URL: 'https://Цветы.example:443/', TRUST_PROXY: 'loopback, fd00::/8' };

  expect(readSettings(given, aTempFolder())).toMatchObject({
    publicUrl: 'https://xn--b1ag3bn2a.example',
    trustProxy: ['loopback', 'fd00::/8'],
  });
});

test('a model needs only its address and name', () => {
  const given = { LLM_BASE_URL: 'http://localhost:11434/v1', LLM_MODEL: 'qwen3' };

  expect(readSettings({ ...given, OPENAI_API_KEY: 'foreign' }, aTempFolder()).llm).toEqual({
    contextTokens: 4096,
    baseUrl: 'http://localhost:11434/v1',
    model: 'qwen3',
    apiKey: null,
    provider: null,
    wording: 'stored',
    timeoutMs: 10_000,
  });
});

test.each([
  [{ LLM_BASE_URL: 'https://llm.example/v1' }, 'LLM_MODEL'],
  [{ LLM_MODEL: 'qwen3' }, 'LLM_BASE_URL'],
  [{ LLM_API_KEY: 'secret' }, 'LLM_BASE_URL'],
  [{ LLM_WORDING: 'model' }, 'LLM_BASE_URL'],
])('the half-given model %j is refused for want of %s', (given, name) => {
  expect(() => readSettings(given, aTempFolder())).toThrow(
    new RegExp(`^Неверная настройка ${name}: (?!.*secret).*$`),
  );
});

test.each([
  ['ASSISTANT_DELAY_MS', '2.5', 'от 0 до 600000'],
  ['LLM_TIMEOUT_MS', '10', 'от 100 до 300000'],
  ['LLM_BASE_URL', 'localhost:11434', 'адрес API'],
  ['LLM_BASE_URL', 'https://me:secret@llm.example/v1', 'без пароля'],
  ['LLM_BASE_URL', 'https://llm.example/v1/chat/completions', 'адрес API'],
  ['LLM_API_KEY', 'мой ключ', 'латиницей'],
  ['LLM_PROVIDER', 'sber', 'ollama'],
  ['LLM_WORDING', 'on', 'stored или model'],
  ['PORT', '80a', 'от 0 до 65535'],
  ['PORT', '65536', 'от 0 до 65535'],
  ['EXTENDED_API', 'yes', 'on или off'],
  ['SHOP_TIMEZONE', 'Москва', 'Europe/Moscow'],
  ['HOST', 'shop.example:80', 'без порта'],
  ['PUBLIC_URL', 'shop.example', 'https://'],
  ['PUBLIC_URL', 'https://shop.example/inbox', 'без пути'],
  ['TRUST_PROXY', 'true', 'адреса или подсети'],
  ['TRUST_PROXY', '0.0.0.0/0', 'адреса или подсети'],
  ['TRUST_PROXY', '127.0.0.1, 10.0.0.0/33', 'адреса или подсети'],
])('%s=%s is refused in one line that names it', (name, value, hint) => {
  expect(() => readSettings({ [name]: value }, aTempFolder())).toThrow(
    new RegExp(`^Неверная настройка ${name}: .*${hint}.*$`),
  );
});
