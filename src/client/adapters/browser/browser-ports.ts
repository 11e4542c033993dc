import { browserPage } from '../../../browser/page';
import { randomId } from '../../../browser/random-id';
import { openStore } from '../../../browser/storage';
import type { BrowserPorts } from '../../model/ports/ports';
import { createAlerts } from './alerts';
import { createLocks } from './locks';
import { browserRouter } from './router';
import { createToasts } from './toasts';
import { openWritten } from './written';

export const createBrowserPorts = (isExtended: boolean): BrowserPorts => ({
  ...openWritten(openStore, isExtended),
  withLock: createLocks(),
  page: browserPage,
  router: browserRouter,
  alerts: createAlerts(openStore('alerts')),
  notify: createToasts(),
  now: Date.now,
  newId: randomId,
});
