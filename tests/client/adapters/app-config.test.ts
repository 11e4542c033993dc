import { readAppConfig } from '../../../src/client/adapters/browser/app-config';

beforeEach(() => jest.spyOn(console, 'warn').mockImplementation(() => {}));
afterEach(() => jest.restoreAllMocks());

const DEFAULTS = {
  apiBase: '/api',
  version: '1.0.0',
  environment: 'production',
  isExtended: false,
};

it.each([undefined, null, 'text'])('warns and uses the defaults given %j', (supplied) => {
  expect(readAppConfig(supplied, 'shop.example')).toEqual(DEFAULTS);
  expect(console.warn).toHaveBeenCalledTimes(1);
});

it('replaces only the fields that make no sense', () => {
  const config = readAppConfig({ API_URL: '', VERSION: '2.1', EXTENDED_API: 'no' }, 'shop.example');
  expect(config).toEqual({ ...DEFAULTS, version: '2.1' });
  expect(console.warn).not.toHaveBeenCalled();
});

it.each([
  ['localhost', undefined, 'http://localhost:8788/api'],
  ['localhost', { API_URL: '/v2' }, 'http://localhost:8788/api'],
  ['localhost', { API_URL: '/v2', EXTENDED_API: true }, '/v2'],
  ['127.0.0.1', { API_URL: '/v2' }, '/v2'],
  ['localhost.example', {}, '/api'],
  ['shop.example', { API_URL: 'https://api.example/v2/' }, 'https://api.example/v2'],
])('on %s with %j calls %s', (hostname, supplied, apiBase) => {
  expect(readAppConfig(supplied, hostname).apiBase).toBe(apiBase);
});
