import { availableParallelism } from 'node:os';
import type { Config } from 'jest';

const esModules = [
  'wouter',
  'content-disposition',
  'cookie',
  'web-push|(?<=web-push/node_modules/)[^/]+|proxy-agent-negotiate',
  '@fastify/cookie',
  'file-type|strtok3|token-types|uint8array-extras|@tokenizer/[^/]+|@borewit/[^/]+',
  '@statelyai/inspect',
  '@nivo/[^/]+',
  'd3-[^/]+',
  'internmap',
];

// To name a plugin, Fastify searches `require.cache`. Jest's is so slow that this was a quarter of
// a server test's time, and Fastify does without it.
const PLUGIN_NAMES = 'fastify/lib/plugin-utils.js';
const withoutRequireCache = { optimizer: { globals: { vars: { 'require.cache': 'undefined' } } } };

const common: Config = {
  transform: {
    [PLUGIN_NAMES]: ['@swc/jest', { jsc: { target: 'es2022', transform: withoutRequireCache } }],
    '\\.(m?js|tsx?)$': [
      '@swc/jest',
      { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic' } } } },
    ],
  },
  // Inside Jest's sandbox each read of a global is a slow call. These become a module's arguments,
  // so none may be a name that some package declares for itself, as one does `JSON`.
  sandboxInjectedGlobals: [
    'Array',
    'Boolean',
    'Map',
    'Math',
    'Number',
    'Object',
    'Promise',
    'Reflect',
    'Set',
    'String',
    'Symbol',
    'WeakMap',
  ],
  transformIgnorePatterns: [
    `/node_modules/(?!(.*/node_modules/)?(${esModules.join('|')})/|${PLUGIN_NAMES})`,
  ],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.parcel-cache'],
};

/** A test's extension picks its world: `.ts` has no DOM, `.tsx` has one. */
const config: Config = {
  testTimeout: 60_000,
  // Many tests wait for a disk, a timer or a server's process, which leaves room for one more.
  maxWorkers: Math.min(availableParallelism() + 1, 6),
  workerIdleMemoryLimit: '1GB',
  projects: [
    {
      ...common,
      displayName: 'node',
      testMatch: ['<rootDir>/tests/**/*.test.ts'],
      moduleNameMapper: { '^file-type$': '<rootDir>/node_modules/file-type/core.js' },
      setupFiles: ['<rootDir>/tests/support/server/setup.ts'],
    },
    {
      ...common,
      displayName: 'views',
      testMatch: ['<rootDir>/tests/**/*.test.tsx'],
      testEnvironment: 'jsdom',
      moduleNameMapper: {
        '\\.css$': '<rootDir>/tests/support/dom/styles.ts',
        '^@nivo/([^/]+)$': '<rootDir>/node_modules/@nivo/$1/dist/nivo-$1.mjs',
      },
      setupFilesAfterEnv: ['<rootDir>/tests/support/dom/setup.ts'],
    },
  ],
};

export default config;
