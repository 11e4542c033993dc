import type { ConnectionRequest } from '../../../contract/connection-requests';
import type { ConnectionName, WireConnection, WireModelCheck } from '../../../contract/connections';

export type Connection = WireConnection;
export type ModelCheck = WireModelCheck;
/** A field that is left out keeps its value. */
export type ConnectionFields = ConnectionRequest;

export interface ConnectionsPort {
  list(signal: AbortSignal): Promise<Connection[]>;
  /** Resolves once the service has accepted it. With no fields, it tries again what is stored. */
  connect(name: ConnectionName, fields: ConnectionFields): Promise<Connection>;
  disconnect(name: ConnectionName): Promise<Connection>;
  checkModel(signal: AbortSignal): Promise<ModelCheck>;
}
