import { spawnSync } from 'node:child_process';
import { readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { aFolder } from './folder';

const PATH = 'import-x/no-restricted-paths';
const CIRCLE = 'import-x/no-cycle';
const PACKAGE = 'no-restricted-imports';
const SYNTAX = 'no-restricted-syntax';
const GLOBAL = 'no-restricted-globals';
const inbox = 'client/features/inbox';
const LAYERS = ['admin', 'live', 'assistant', 'channels', 'analytics', 'shop', 'platform'];

/** Empty files for the cases to import. */
const imported = [
  ...['contract/chat.ts', 'browser/storage.ts', 'client/model/chat.ts', 'client/adapters/http.ts'],
  ...['client/app/App.tsx', 'client/ui/Avatar.tsx', 'client/ui/is-send-key.ts'],
  ...[`${inbox}/Inbox.tsx`, `${inbox}/use-keys.ts`, `${inbox}/composer/Composer.tsx`],
  ...['client/features/guide/Guide.tsx', 'site-chat/Bubble.tsx', 'site-chat/adapters/shop.ts'],
  ...['server/app.ts', ...LAYERS.map((layer) => `server/${layer}/a.ts`), '../tests/fake.ts'],
];

/** A file under `src`, whose `*` is made unique; its text; the rules that it breaks. */
const cases: [string, string, ...string[]][] = [
  ['client/main.tsx', "import './adapters/http'; import './app/App';"],
  ['client/app/*.tsx', "import '../features/inbox/Inbox'; import '../ui/Avatar';"],
  [`${inbox}/*.tsx`, "import './composer/Composer'; import '../../model/chat'; import 'react';"],
  [`${inbox}/use-*.ts`, "import 'react'; import './use-keys'; document.title = '';"],
  ['client/adapters/demo/*.ts', "import '../http'; import '../../../browser/storage'; fetch('/');"],
  ['browser/*.ts', "import '../contract/chat'; localStorage.clear();"],
  ['site-chat/*.tsx', "import './Bubble'; import '../browser/storage';"],
  ['site-chat/main.tsx', "import './adapters/shop'; import '../client/adapters/http';", PATH],
  ['server/main.ts', "import './app'; import '../contract/chat'; import './platform/a';"],

  [`${inbox}/*.tsx`, "import '../../app/App';", PATH],
  [`${inbox}/*.tsx`, "import '../guide/Guide';", PATH],
  [`${inbox}/*.tsx`, "void import('./../inbox/../guide/Guide');", PATH],
  [`${inbox}/*.tsx`, "export type { Http } from '../../adapters/http';", PATH],
  ['client/app/*.tsx', "export * from '../adapters/http';", PATH],
  ['client/adapters/*.ts', "import '../ui/Avatar';", PATH],
  ['client/ui/*.tsx', "import '../features/inbox/Inbox';", PATH],
  ['client/model/*.ts', "import '../ui/is-send-key';", PATH],
  ['client/app/*.tsx', "import '../../server/app';", PATH],
  ['client/app/*.tsx', "import '../../site-chat/Bubble';", PATH],
  ['client/app/*.tsx', "import '../../../tests/fake';", PATH],
  ['browser/*.ts', "import '../client/model/chat';", PATH],
  ['contract/*.ts', "import '../server/app';", PATH],
  ['site-chat/*.tsx', "import './adapters/shop';", PATH],
  ['site-chat/visit/*.tsx', "import '../adapters/shop';", PATH],
  ['site-chat/*.tsx', "import '../client/model/chat';", PATH],
  ['server/shop/*.ts', "import '../../client/model/chat';", PATH],
  ['server/admin/*.ts', "import '../app';", PATH],
  ...LAYERS.slice(1).flatMap((lower, index): typeof cases => [
    [`server/${LAYERS[index]}/*.ts`, `import '../${lower}/a';`],
    [`server/${lower}/*.ts`, `export type { A } from '../${LAYERS[index]}/a';`, PATH],
  ]),

  ['server/shop/hen.ts', "import './egg';", CIRCLE],
  ['server/shop/egg.ts', "import './hen';", CIRCLE],
  ['client/model/rock.ts', "import type { P } from './paper'; export type R = P[];", CIRCLE],
  ['client/model/paper.ts', "import { type S } from './scissors'; export type P = S[];", CIRCLE],
  ['client/model/scissors.ts', "export type { R as S } from './rock';", CIRCLE],

  [`${inbox}/*.machine.ts`, "import 'react';", PACKAGE],
  [`${inbox}/*.machine.tsx`, "import '@xstate/react';", PACKAGE],
  [`${inbox}/*.setup.ts`, "import 'react'; document.title = '';", PACKAGE, GLOBAL],
  [`${inbox}/outbox/*.ts`, "import 'wouter';", PACKAGE],
  [`${inbox}/*.ts`, "void import('react');", SYNTAX],
  [`${inbox}/*.machine.ts`, "import './Inbox';", PATH],
  [`${inbox}/*.ts`, "import './use-keys';", PATH],
  ['client/model/*.tsx', "import '@adobe/react-spectrum';", PACKAGE],
  ['browser/*.machine.ts', "import 'react'; new WebSocket('/');", PACKAGE, GLOBAL],
  [`${inbox}/*.machine.ts`, 'document.title = localStorage.title;', GLOBAL, GLOBAL],
  ['client/model/*.ts', "void fetch('/api');", GLOBAL],
  ['contract/*.ts', "void fetch('/api');", GLOBAL],

  ['client/ui/index.ts', "export * from './is-send-key';", SYNTAX],
  ['client/utils/*.ts', 'export {};', SYNTAX],
  ['server/utils/*.ts', 'export {};', SYNTAX],
  ['client/ui/*.tsx', 'export const f = () => useId();', 'react-hooks/rules-of-hooks'],
];

const pathOf = (index: number) => join('src', cases[index]![0].replace('*', `case${index}`));

const broken = new Map<string, string[]>();
beforeAll(() => {
  const cwd = realpathSync(
    aFolder({
      'package.json': { type: 'module' },
      'eslint.config.js': readFileSync('eslint.config.js', 'utf8'),
      ...Object.fromEntries(imported.map((file) => [`src/${file}`, 'export {};'])),
      ...Object.fromEntries(cases.map(([, code], index) => [pathOf(index), code])),
    }),
  );
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
  const args = [resolve('node_modules/eslint/bin/eslint.js'), '--format=json', 'src'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  if (!stdout) throw new Error(stderr);
  for (const { filePath, messages } of JSON.parse(stdout)) {
    broken.set(
      filePath.slice(cwd.length + 1),
      messages.map(({ ruleId }) => ruleId),
    );
  }
}, 120_000);

cases.forEach(([file, code, ...rules], index) => {
  test(`${rules.length > 0 ? 'refuses' : 'allows'} in ${file}: ${code}`, () => {
    expect(broken.get(pathOf(index))).toEqual(rules);
  });
});
