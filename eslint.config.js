import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** From the top down: each imports only those after it. */
const SERVER_LAYERS = [
  'main.ts',
  'worker.ts',
  'jobs.ts',
  'serve.ts',
  'app.ts',
  'admin',
  'live',
  'push',
  'assistant',
  'channels',
  'analytics',
  'shop',
  'platform',
].map((layer) => `server/${layer}`);

const FEATURES = readdirSync(new URL('src/client/features', import.meta.url)).map(
  (name) => `client/features/${name}`,
);

/** The parts of `src`, each with what it may import besides itself and `contract`. */
const PARTS = {
  contract: [],
  browser: [],
  'service-worker': [],
  'client/main.tsx': ['client', 'browser'],
  'client/app': ['client/features', 'client/ui', 'client/model', 'browser'],
  ...Object.fromEntries(FEATURES.map((name) => [name, ['client/ui', 'client/model', 'browser']])),
  'client/adapters': ['client/model', 'browser'],
  'client/ui': ['client/model', 'browser'],
  'client/model': ['browser'],
  'site-chat': ['browser'],
  'site-chat/adapters': ['site-chat/model', 'browser'],
  'site-chat/widget': [],
  'site-chat/model': ['browser'],
  ...Object.fromEntries(SERVER_LAYERS.map((name, index) => [name, SERVER_LAYERS.slice(index + 1)])),
  tooling: [],
};

/** Components and hooks are views, unless they pose as a machine or lie in a model. */
const NOT_VIEWS = ['src/**/!(use-*).ts', 'src/**/*.machine.*', 'src/**/model/**/*.{ts,tsx}'];
/** The same, less the adapters, the widget and `browser`, whose job is the outside world. */
const LOGIC = [
  'src/{contract,client,site-chat}/!(use-*).ts',
  'src/{contract,client,site-chat}/!(adapters|widget)/**/!(use-*).ts',
  ...NOT_VIEWS.slice(1),
];
const VIEW_PACKAGES = '^(react|wouter|@(adobe|react-|spectrum-|nivo)|@(xstate|tanstack).react)';
const VIEWS_ONLY = 'Only a component (.tsx) or a hook (use-*.ts) may import this.';

const zones = [
  ...Object.entries(PARTS).map(([part, allowed]) => ({
    target: `src/${part}`,
    from: 'src',
    except: [...new Set([part, 'contract', ...allowed])],
    message: `${part} may import only ${[...allowed, 'contract'].join(', ')}.`,
  })),
  {
    target: ['src/site-chat/!(main.tsx)', 'src/site-chat/!(adapters)/**'],
    from: 'src/site-chat/adapters',
    message: 'Only main.tsx imports adapters.',
  },
  { target: LOGIC, from: ['src/**/*.{tsx,css}', 'src/**/use-*.ts'], message: VIEWS_ONLY },
  { target: 'src', from: 'tests' },
];

/** What only a browser has, and what machines must reach through a port. */
const outsideWorld = new Set([
  ...Object.keys(globals.browser).filter((name) => !(name in globals['shared-node-browser'])),
  ...['fetch', 'localStorage', 'navigator', 'sessionStorage', 'WebSocket'],
]);

const refuseFile = (message) => ({
  'no-restricted-syntax': ['error', { selector: 'Program', message }],
});

// No rule here needs type information: `tsc` checks types once, and linting stays quick.
export default defineConfig(
  globalIgnores(['dist', 'data', 'coverage', 'test-results', '.parcel-cache']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/**/*.{js,ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx', '.js'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx', '.js'] })],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
    },
  },
  {
    files: ['src/{browser,client,site-chat}/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: NOT_VIEWS,
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: VIEW_PACKAGES, message: VIEWS_ONLY }] },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: `ImportExpression[source.value=/${VIEW_PACKAGES}/]`, message: VIEWS_ONLY },
      ],
    },
  },
  {
    files: LOGIC,
    ignores: ['src/server/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...[...outsideWorld].map((name) => ({ name, message: 'Take it as a port.' })),
      ],
    },
  },
  {
    files: ['src/**/index.{js,ts,tsx}'],
    rules: refuseFile('Import the defining file: an index file makes lazy routes load it all.'),
  },
  {
    files: ['src/**/*.{js,ts,tsx}'],
    ignores: ['**/*.d.ts', ...Object.keys(PARTS).map((part) => `src/${part}{,/**}`)],
    rules: refuseFile('This file is in none of the PARTS, so its imports cannot be checked.'),
  },
);
