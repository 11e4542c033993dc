import type { Role, WireOperator } from '../../../contract/session';

export type Account = WireOperator;

export interface AccountFields {
  name: string;
  password: string;
  role: Role;
}

/** Unlike other requests, a write here fails without a session, and does not wait for the next. */
export interface StaffPort {
  list(signal: AbortSignal): Promise<Account[]>;
  /** The first account also signs this browser in. */
  add(fields: AccountFields): Promise<Account>;
  change(id: string, changes: Partial<AccountFields>): Promise<Account>;
  remove(id: string): Promise<void>;
}
