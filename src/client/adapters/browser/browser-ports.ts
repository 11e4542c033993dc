import { browserPage } from '../../../browser/page';
import { randomId } from '../../../browser/random-id';
import { openStore } from '../../../browser/storage';
import type { BrowserPorts } from '../../model/ports/ports';
import { createAlerts } from './alerts';
import { createLocks } from './locks';
import { browserRouter } from './router';
import { createToasts } from './toasts';
import { createUnsent } from './unsent';

export const createBrowserPorts = (): BrowserPorts => ({
  drafts: openStore('draft'),
  unsent: createUnsent(openStore('unsent')),
  withLock: createLocks(),
  page: browserPage,
  router: browserRouter,
  alerts: createAlerts(openStore('alerts')),
  notify: createToasts(),
  now: Date.now,
  newId: randomId,
});
