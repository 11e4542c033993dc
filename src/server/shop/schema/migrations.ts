import { inbox } from './migrations/001-inbox';
import { analytics } from './migrations/002-analytics';
import { assistant } from './migrations/003-assistant';
import { operators } from './migrations/004-operators';
import { desk } from './migrations/005-desk';
import { search } from './migrations/006-search';
import { inbound } from './migrations/007-inbound';
import { outbound } from './migrations/008-outbound';
import { attachments } from './migrations/009-attachments';
import { waits } from './migrations/010-waits';
import { life } from './migrations/011-life';
import { settling } from './migrations/012-settling';
import { thinking } from './migrations/013-thinking';
import { accounts } from './migrations/014-accounts';
import { settings } from './migrations/015-settings';
import { products } from './migrations/016-products';
import { imports } from './migrations/017-imports';
import { teamwork } from './migrations/018-teamwork';
import { orders } from './migrations/019-orders';
import { push } from './migrations/020-push';
import { repliers } from './migrations/021-repliers';
import { lastAuthor } from './migrations/022-last-author';
import { dialogues } from './migrations/023-dialogues';
import { replacements } from './migrations/024-replacements';
import { wholeMessages } from './migrations/025-whole-messages';
import { parts } from './migrations/026-parts';
import { personalAccounts } from './migrations/027-personal-accounts';

/** A database's `user_version` counts those it has had. A released one never changes. */
export const MIGRATIONS: readonly string[] = [
  inbox,
  analytics,
  assistant,
  operators,
  desk,
  search,
  inbound,
  outbound,
  attachments,
  waits,
  life,
  settling,
  thinking,
  accounts,
  settings,
  products,
  imports,
  teamwork,
  orders,
  push,
  repliers,
  lastAuthor,
  dialogues,
  replacements,
  wholeMessages,
  parts,
  personalAccounts,
];
