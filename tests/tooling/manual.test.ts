import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const read = (path: string): string => readFileSync(path, 'utf8');
const proseOf = (page: string): string => read(page).replace(/^```.*?^```$/gms, '');

const pages = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

/** As GitHub makes them. */
const anchorsOf = (page: string): string[] =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function isBroken(page: string, link: string): boolean {
  const [path, anchor] = decodeURI(link).split('#');
  const target = path ? join(dirname(page), path) : page;
  return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
}

test.each(['README.md', ...pages])('every link and picture in %s leads somewhere', (page) => {
  const links = proseOf(page).match(/(?<=\]\(|src=")(?!https?:)[^)"]+/g) ?? [];

  expect(links.filter((link) => isBroken(page, link))).toEqual([]);
});

test("the inspector's page shows the test that really runs", () => {
  expect(read('docs/inspector.md')).toContain(read('tests/client/watched-flow.test.ts'));
});
