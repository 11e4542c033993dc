import { rmSync } from 'node:fs';
import { fromRoot } from '../../../src/tooling/setup/project.js';
import { bundleCommand } from '../../support/server/bundle';

/** Beside `dist/server`, so that it finds the same pages. */
const FOLDER = fromRoot('dist/journeys');
export const BUNDLED_COMMAND = `${FOLDER}/main.mjs`;

export default async function bundleTheBuild() {
  rmSync(FOLDER, { recursive: true, force: true });
  await bundleCommand(fromRoot('dist/server/main.js'), FOLDER);
}
