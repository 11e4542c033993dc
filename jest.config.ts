import { availableParallelism } from 'node:os';
import type { Config } from 'jest';

const esModules = [
  'wouter',
  'content-disposition',
  'cookie',
  '@statelyai/inspect',
  '@nivo/[^/]+',
  'd3-[^/]+',
  'internmap',
];

const common: Config = {
  transform: {
    '\\.(m?js|tsx?)$': [
      '@swc/jest',
      { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic' } } } },
    ],
  },
  transformIgnorePatterns: [`/node_modules/(?!(.*/node_modules/)?(${esModules.join('|')})/)`],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.parcel-cache'],
};

/** A test's extension picks its world: `.ts` has no DOM, `.tsx` has one. */
const config: Config = {
  testTimeout: 60_000,
  // Many tests wait for a server's process, so even a two-core machine has work for two.
  maxWorkers: Math.min(availableParallelism(), 4),
  workerIdleMemoryLimit: '1GB',
  projects: [
    {
      ...common,
      displayName: 'node',
      testMatch: ['<rootDir>/tests/**/*.test.ts'],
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
