import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { readSettings, SETTING_NAMES } from '../../src/server/admin/settings';
import { aFolder } from './folder';

const example = parse(readFileSync('.env.example'));

test('.env.example names every setting, and nothing else', () => {
  expect(Object.keys(example).sort()).toEqual([...SETTING_NAMES].sort());
});

test('.env.example, copied as it is, changes nothing', () => {
  const folder = aFolder();

  expect(readSettings(example, folder)).toEqual(readSettings({}, folder));
});
