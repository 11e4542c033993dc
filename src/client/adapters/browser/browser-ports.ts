import type { BrowserPorts } from '../../model/ports/ports';
import { randomId } from '../../model/random-id';
import { createAlerts } from './alerts';
import { createDrafts } from './drafts';
import { createLocks } from './locks';
import { browserPage } from './page';
import { createShelf } from './shelf';
import { createToasts } from './toasts';
import { createUnsent } from './unsent';

export const createBrowserPorts = (): BrowserPorts => ({
  drafts: createDrafts(createShelf('draft')),
  unsent: createUnsent(createShelf('unsent')),
  withLock: createLocks(),
  page: browserPage,
  alerts: createAlerts(createShelf('alerts')),
  notify: createToasts(),
  now: Date.now,
  newId: randomId,
});
