import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importDirections } from './src/tooling/import-directions.js';

/** What only a browser has, and what machines must reach through a port. */
const outsideWorld = [
  ...Object.keys(globals.browser).filter((name) => !(name in globals['shared-node-browser'])),
  ...['fetch', 'localStorage', 'navigator', 'sessionStorage', 'WebSocket'],
];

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
    plugins: { prilavok: { rules: { 'import-directions': importDirections } } },
    rules: { 'prilavok/import-directions': 'error' },
  },
  {
    files: ['src/{client,site-chat}/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['src/**/*.machine.ts', 'src/{client,site-chat}/model/**/*.ts', 'src/contract/**/*.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...[...new Set(outsideWorld)].map((name) => ({ name, message: 'Take it as a port.' })),
      ],
    },
  },
);
