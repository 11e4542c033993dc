import type {
  ConnectionRequest,
  PersonalAccountPatch,
} from '../../../contract/connection-requests';
import type {
  ConnectionName,
  WireConnection,
  WireModelCheck,
  WirePersonalAccount,
} from '../../../contract/connections';

export type Connection = WireConnection;
export type PersonalAccount = WirePersonalAccount;
export type AccountChange = PersonalAccountPatch & { id: string };
export type ModelCheck = WireModelCheck;
/** A field that is left out keeps its value. */
export type ConnectionFields = ConnectionRequest;

export interface ConnectionsPort {
  list(signal: AbortSignal): Promise<Connection[]>;
  /** Resolves once the service has accepted it. With no fields, it tries again what is stored. */
  connect(name: ConnectionName, fields: ConnectionFields): Promise<Connection>;
  disconnect(name: ConnectionName): Promise<Connection>;
  /** Resolves to Telegram's connection, which holds the personal accounts. */
  changeAccount(change: AccountChange): Promise<Connection>;
  checkModel(signal: AbortSignal): Promise<ModelCheck>;
}
