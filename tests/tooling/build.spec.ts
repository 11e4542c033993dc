import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { fromRoot } from '../../src/tooling/setup/project.js';

// These read the build, so they run with the browser journeys, which come after it.

const read = (name: string) => readFileSync(fromRoot('dist/client', name), 'utf8');
const names = () => readdirSync(fromRoot('dist/client'));

const loadedBy = (page: string) =>
  [...read(page).matchAll(/(?:src|href)="?\/([\w.-]+\.[0-9a-f]{8}\.(?:js|css))/g)].map(
    ([, name]) => name,
  );

test('the inbox loads the host’s /config.js', () => {
  expect(read('index.html')).toMatch(/<script src="?\/config\.js/);
});

test('the site chat shares no bundle with the inbox and has no inline script', () => {
  const inbox = loadedBy('index.html');

  expect(loadedBy('chat.html')).toHaveLength(2);
  expect(loadedBy('chat.html').filter((name) => inbox.includes(name))).toEqual([]);
  expect(read('chat.html')).not.toMatch(/<style|<script(?![^>]*src=)/);
});

test('ships no source maps, no legacy bundles and no unused translations', () => {
  const scripts = names().filter((name) => name.endsWith('.js'));
  const holding = (word: string) => scripts.filter((name) => read(name).includes(word));

  expect(names().filter((name) => name.includes('.map'))).toEqual([]);
  expect(read('index.html')).not.toContain('nomodule');
  expect(holding('Закрыть')).not.toEqual([]);
  expect(holding('Fermer')).toEqual([]);
});
