import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type axe from 'axe-core';
import { fromRoot } from '../../../src/tooling/setup/project.js';

declare const window: { axe: typeof axe };

const AXE = readFileSync(fromRoot('node_modules/axe-core/axe.min.js'), 'utf8');

/** Fails on whatever axe finds on the page, or in the part that `within` selects. */
export async function expectAccessible(page: Page, within?: string) {
  // Contrast measured in the middle of a fade is not the contrast anyone reads.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        ({ playState, effect }) =>
          playState !== 'running' || effect?.getTiming().iterations === Infinity,
      ),
  );
  // Loading axe costs more than running it, so a page keeps it.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${AXE};null`);
  const violations = await page.evaluate(
    async (part) =>
      (await window.axe.run(part ?? document, { resultTypes: ['violations'] })).violations,
    within,
  );
  const findings = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  );
  expect(findings).toEqual([]);
}
