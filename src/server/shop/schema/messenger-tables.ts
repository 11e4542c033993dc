import type { Generated, Selectable } from 'kysely';
import type { WirePersonalAccount } from '../../../contract/connections';
import type { Gap } from '../../../contract/shop';

interface PersonalAccountsTable {
  channel: string;
  /** The messenger's id for its holder. */
  id: string;
  /** Its latest connection, and the shop's bot to which that belongs. */
  connection: string;
  bot: string | null;
  name: string;
  username: string | null;
  access: WirePersonalAccount['access'];
  approval: Generated<WirePersonalAccount['approval']>;
  /** For its new chats. */
  ai_enabled: Generated<0 | 1>;
  created_at: number;
}

export interface MessengerTables {
  /** Where polling resumes. A cursor means nothing to another bot, hence the account. */
  messenger_cursors: {
    channel: string;
    account: string;
    cursor: string | null;
    /** When a poll last worked, to within an hour. */
    polled_at: number | null;
  };
  messenger_gaps: { channel: string; cause: Gap['cause']; noticed_at: number };
  /** The accounts that were polled while messages were stored without theirs. */
  earlier_accounts: { channel: string; account: string };
  /** What the owner has connected on the page. */
  connections: {
    name: string;
    /** A JSON object, with secrets in it. */
    fields: string;
    /** From a restore until the owner turns it on. */
    is_paused: Generated<0 | 1>;
    /** While the environment gives a connection of the same name. */
    is_outranked: Generated<0 | 1>;
  };
  /** The shop's bot, community or number in each messenger, however it was connected. */
  messenger_profiles: {
    name: string;
    title: string | null;
    link: string | null;
    last_message_at: number | null;
  };
  /** The messengers that are running, and why each is down, if it is. */
  messenger_health: { name: string; trouble: string | null; can_send: Generated<0 | 1> };
  /** People's own accounts, to which they have attached the shop's bot. */
  personal_accounts: PersonalAccountsTable;
}

export type PersonalAccountRow = Selectable<PersonalAccountsTable>;
