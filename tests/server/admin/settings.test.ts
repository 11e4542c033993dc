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
    shopTimezone: 'Europe/Moscow',
    sampleData: true,
    newChatAi: true,
    extendedApi: true,
    rateLimits: true,
    environment: 'production',
    assistantDelayMs: 2500,
    llm: null,
    messengers: {},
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
