import { execFileSync } from 'node:child_process';

const DIRECTION = 'prilavok/import-directions';
const GLOBAL = 'no-restricted-globals';
const inbox = 'client/features/inbox';

const cases = [
  ['client/main.tsx', "import './adapters/http/http'; import './app/App';", []],
  ['client/app/App.tsx', "import '../features/inbox/Inbox'; import '../ui/Avatar';", []],
  [`${inbox}/Inbox.tsx`, "import './composer/Composer'; import '../../model/chat';", []],
  ['client/adapters/demo/demo.ts', "import '../http/http'; import '../../../contract/chat';", []],
  [
    'site-chat/Bubble.tsx',
    "import '../browser/LinkedText'; import '../client/model/chat';",
    [DIRECTION],
  ],
  ['server/app.ts', "import '../contract/chat'; import './db/open';", []],

  [`${inbox}/Inbox.tsx`, "import '../../app/App';", [DIRECTION]],
  [`${inbox}/Inbox.tsx`, "import '../guide/Guide';", [DIRECTION]],
  [`${inbox}/Inbox.tsx`, "void import('./../inbox/../analytics/Analytics');", [DIRECTION]],
  [`${inbox}/Inbox.tsx`, "export type { Http } from '../../adapters/http/http';", [DIRECTION]],
  ['client/app/App.tsx', "export * from '../adapters/http/http';", [DIRECTION]],
  ['client/adapters/http/http.ts', "import '../../ui/Avatar';", [DIRECTION]],
  ['client/ui/Avatar.tsx', "import '../features/inbox/Inbox';", [DIRECTION]],
  ['client/model/chat.ts', "import '../ui/is-send-key';", [DIRECTION]],
  ['client/main.tsx', "import '../server/app';", [DIRECTION]],
  ['client/app/App.tsx', "import '../../site-chat/Bubble';", [DIRECTION]],
  ['server/app.ts', "import '../client/model/chat';", [DIRECTION]],
  ['contract/chat.ts', "import '../server/app';", [DIRECTION]],
  ['site-chat/main.tsx', "import '../client/adapters/http/http';", [DIRECTION]],
  ['site-chat/visit/Visit.tsx', "import '../adapters/shop';", [DIRECTION]],
  [`${inbox}/inbox.machine.ts`, "import 'react';", [DIRECTION]],
  [`${inbox}/inbox.machine.ts`, "import '@xstate/react';", [DIRECTION]],
  [`${inbox}/inbox.machine.ts`, "import './Inbox';", [DIRECTION]],
  ['client/model/chat.ts', "import '@adobe/react-spectrum';", [DIRECTION]],
  ['client/ui/index.ts', "export * from './Avatar';", [DIRECTION]],
  ['client/utils/misc.ts', 'export {};', [DIRECTION]],
  [`${inbox}/inbox.machine.ts`, 'document.title = localStorage.title;', [GLOBAL, GLOBAL]],
  ['client/model/chat.ts', "void fetch('/api');", [GLOBAL]],
  ['client/ui/Avatar.tsx', 'export const f = () => useId();', ['react-hooks/rules-of-hooks']],
] as const;

// In a process of its own, as ESLint loads its config with an `import()` that Jest cannot run.
const lintAll = `
  import { ESLint } from 'eslint';
  const eslint = new ESLint();
  const rules = [];
  for (const [file, code] of JSON.parse(process.argv[1])) {
    const [{ messages }] = await eslint.lintText(code, { filePath: 'src/' + file });
    rules.push(messages.map(({ ruleId }) => ruleId));
  }
  console.log(JSON.stringify(rules));
`;

let fired: string[][];
beforeAll(() => {
  const args = ['--input-type=module', '--eval', lintAll, JSON.stringify(cases)];
  fired = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}, 120_000);

cases.forEach(([file, code, rules], index) => {
  test(`${rules.length > 0 ? 'refuses' : 'allows'} in ${file}: ${code}`, () => {
    expect(fired[index]).toEqual(rules);
  });
});
