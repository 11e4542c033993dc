import type { Generated } from 'kysely';
import type { PushKind } from '../../../contract/push';

export interface PushTables {
  /** One row: the VAPID pair, made when it is first asked for. */
  push_keys: { id: 1; public_key: string; private_key: string };
  /** JSON: what she has changed. */
  push_preferences: { operator_id: number; preferences: string };
  /** A browser's subscription. It belongs to a session, and so ends however the session does. */
  push_devices: {
    id: Generated<number>;
    token_hash: string;
    endpoint: string;
    p256dh: string;
    auth: string;
    /** The VAPID subject: how the push service can find the sender. */
    contact: string;
    /** Nothing is sent to it before this time. */
    rests_until: Generated<number>;
  };
  /** What a device has yet to be told of. It holds no text: a push is worded as it is sent. */
  push_queue: {
    id: Generated<number>;
    device_id: number;
    kind: PushKind;
    /** An order's id, or else a chat's. */
    subject_id: string;
    first_tried_at: number | null;
  };
  /** The latest overdue wait in a chat that an owner has been told of. */
  reported_waits: { chat_id: string; operator_id: number; waiting_since: number };
}
