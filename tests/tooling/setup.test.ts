import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { publish } from '../../src/tooling/build/publish.js';
import { findChromium } from '../../src/tooling/setup/chromium.js';
import { fingerprint } from '../../src/tooling/setup/builds.js';
import {
  checkNodeVersion,
  matchesLock,
  OWN_INSTALL,
  shouldBuildOnPrepare,
} from '../../src/tooling/setup/install.js';
import { aFolder } from './folder';

test.each(['18.20.4', '20.9.0', '20.18.3'])('refuses Node %s in one line', (version) => {
  expect(() => checkNodeVersion(version, '>=20.19')).toThrow(
    `Node.js 20.19 or later is needed, and this is ${version}.`,
  );
});

test.each(['20.19.0', '20.100.0', '22.1.0'])('accepts Node %s', (version) => {
  expect(() => checkNodeVersion(version, '>=20.19')).not.toThrow();
});

test('installs when a required package is missing or at another version', () => {
  const packages = {
    '': { version: '1.0.0' },
    'node_modules/tool': { version: '2.0.0', dev: true },
    'node_modules/other-platform': { version: '1.0.0', optional: true },
  };
  const lock = { 'package-lock.json': { packages } };
  const withTool = (version) => aFolder({ ...lock, 'node_modules/tool/package.json': { version } });

  expect(matchesLock(aFolder(lock))).toBe(false);
  expect(matchesLock(withTool('1.9.0'))).toBe(false);
  expect(matchesLock(withTool('2.0.0'))).toBe(true);
});

test('a fingerprint changes with an edit, a rename or a deletion, and with nothing else', () => {
  const of = (files) => fingerprint(aFolder(files), ['src', 'missing']);
  const original = of({ 'src/a': '1', 'src/deep/b': '2' });

  expect(of({ 'src/a': '1', 'src/deep/b': '2', 'README.md': '' })).toBe(original);
  expect(of({ 'src/a': '1', 'src/deep/b': '3' })).not.toBe(original);
  expect(of({ 'src/a': '1', 'src/deep/c': '2' })).not.toBe(original);
  expect(of({ 'src/a': '1' })).not.toBe(original);
});

test('looks for Chromium in CHROME_PATH, then on PATH', () => {
  const name = process.platform === 'win32' ? 'chromium.exe' : 'chromium';
  const bin = aFolder({ [name]: '', own: '' });
  const PATH = [aFolder(), bin].join(delimiter);

  expect(findChromium({ PATH, CHROME_PATH: join(bin, 'own') })).toBe(join(bin, 'own'));
  expect(findChromium({ PATH })).toBe(join(bin, name));
  expect(findChromium({ PATH: aFolder() })).toBeUndefined();
  expect(() => findChromium({ PATH, CHROME_PATH: bin })).toThrow('CHROME_PATH names no file');
});

test('a published folder holds the new build and nothing of the old', async () => {
  const folder = aFolder({ 'index.html': 'old', 'app.1.js': '' });
  const files = { 'index.html': Buffer.from('new'), 'app.2.js': Buffer.from('') };
  await publish(folder, new Map(Object.entries(files)));

  expect(readdirSync(folder).sort()).toEqual(['app.2.js', 'index.html']);
  expect(readFileSync(join(folder, 'index.html'), 'utf8')).toBe('new');
});

describe('npm’s prepare step', () => {
  const tools = { 'node_modules/@parcel/core/a': '', 'node_modules/esbuild/a': '' };

  test('builds, unless the set-up script is installing', () => {
    expect(shouldBuildOnPrepare(aFolder(tools), { INIT_CWD: aFolder() })).toBe(true);
    expect(shouldBuildOnPrepare(aFolder(tools), { [OWN_INSTALL]: '1' })).toBe(false);
  });

  test('lets an install without development packages pass, saying what is left to do', () => {
    const clone = aFolder();
    const log = jest.spyOn(console, 'log').mockImplementation();

    expect(shouldBuildOnPrepare(clone, { INIT_CWD: clone })).toBe(false);
    expect(log.mock.calls).toEqual([[expect.stringContaining('npm start')]]);
    log.mockRestore();
  });

  test('refuses to make an empty package', () => {
    expect(() => shouldBuildOnPrepare(aFolder(), { INIT_CWD: aFolder() })).toThrow('npm pack');
  });
});
