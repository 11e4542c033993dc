// The tables as the latest migration leaves them. Times are milliseconds since 1970, and a
// `version` is the number of the write that last changed the row.
import type { Generated, Kysely } from 'kysely';
import type { AssistantPause, HandoffReason } from '../../contract/handoff';
import type { WireChange } from '../../contract/live';
import type { Author, DeliveryStatus } from '../../contract/message';
import type { FileTables } from '../files/tables';

/** Null for real data. A sample that the operator has changed survives «Удалить примеры». */
export type SampleState = 'untouched' | 'touched' | null;

/** A JSON array of strings. */
type StringList = string;

export interface ChatsTable {
  id: string;
  channel: string;
  /** Who the customer is to the channel. */
  customer_id: string;
  name: string;
  name_folded: string;
  /** Whether an operator chose the name, which the messenger's then no longer replaces. */
  is_renamed: Generated<0 | 1>;
  phone: string | null;
  tags: StringList;
  /** For operators only. */
  note: Generated<string>;
  ai_enabled: 0 | 1;
  sample: SampleState;
  last_message_id: Generated<number>;
  last_message: Generated<string>;
  last_message_folded: Generated<string>;
  /** The id and the beginning of the customer's last message. */
  last_inbound_id: Generated<number>;
  last_inbound: Generated<string>;
  updated_at: number;
  /** The id of the last message that the shop has read. */
  read_up_to: Generated<number>;
  unread_count: Generated<number>;
  waiting_since: number | null;
  /** Whether an operator has given the chat back since a message was last left to a person. */
  is_given_back: Generated<0 | 1>;
  assistant_pause: AssistantPause | null;
  handoff_reason: HandoffReason | null;
  suggested_sources: Generated<StringList>;
  /** What the assistant has yet to do about the customer's latest burst of messages. */
  assistant_task: 'answer' | 'suggest' | null;
  /** The id and the time of that burst's first message. */
  burst_from: Generated<number>;
  burst_at: Generated<number>;
  /** Whether the customer's last message was written on this computer. */
  is_local: Generated<0 | 1>;
  /** When the messenger stops taking the shop's replies, if it ever does. */
  reply_until: number | null;
  version: number;
}

export interface MessagesTable {
  /** The order of arrival. Never reused. */
  id: Generated<number>;
  chat_id: string;
  author: Author;
  /** The account that wrote it, by the name it had; kept when the account is removed. */
  author_name: string | null;
  is_inbound: Generated<0 | 1>;
  content: string;
  created_at: number;
  status: DeliveryStatus | null;
  /** Why it is `failed` or `unknown`. */
  status_reason: string | null;
  sources: StringList;
  /** A JSON copy of its attachments as they are sent; null if it has none. */
  attachments: string | null;
  /** The id its sender gave it, by which a repeat is known. */
  sender_key: string | null;
  /** What it said before each edit, oldest first. */
  earlier_contents: StringList | null;
  /** The time of the latest edit heard of, by the messenger's clock. */
  edited_at: number | null;
  version: number;
}

export interface GuideEntriesTable {
  position: Generated<number>;
  id: string;
  kind: 'record' | 'example';
  /** A record's title, or an example's query. */
  subject: string;
  /** A record's content, or an example's response. */
  body: string;
  tags: StringList;
  category: string | null;
  /** The first and last day of a dated record, as `YYYY-MM-DD`. */
  valid_from: string | null;
  valid_to: string | null;
  sample: SampleState;
  version: number;
}

interface HandoffsTable {
  id: Generated<number>;
  chat_id: string;
  reason: HandoffReason;
  /** The burst's text, kept only where the reason is `unknown`. */
  question: string | null;
  created_at: number;
  /** Whether the operator has taken it off the list of unanswered questions. */
  dismissed: Generated<0 | 1>;
}

/** `sending` is written before the request, so a part found so after a crash may have gone. */
export type PartState = DeliveryStatus | 'sending';

/** One request's worth of a reply to a messenger's customer. */
export interface OutboundPartsTable {
  /** The order of sending. */
  id: Generated<number>;
  /** Random, because ids can repeat after a restore. */
  key: string;
  message_id: number;
  chat_id: string;
  channel: string;
  text: string;
  has_photo: 0 | 1;
  state: PartState;
  /** What last went wrong. */
  reason: string | null;
  /** The messenger's id for it. */
  external_id: string | null;
  attempts: Generated<number>;
  queued_at: number;
  /** When it entered its state. */
  changed_at: number;
  /** Its chat sends nothing before this time. */
  due_at: Generated<number>;
  /** When the first attempt that may have gone through was made, if it is being tried again. */
  doubted_at: number | null;
}

export interface Tables extends FileTables {
  chats: ChatsTable;
  messages: MessagesTable;
  guide_entries: GuideEntriesTable;
  handoffs: HandoffsTable;
  outbound_parts: OutboundPartsTable;
  operators: {
    id: Generated<number>;
    name: string;
    /** The name as it is compared. */
    name_key: string;
    password_hash: string;
    created_at: number;
  };
  sessions: { token_hash: string; operator_id: number; expires_at: number };
  /** One row, from the first account on. It outlives the last account. */
  sign_in_required: { id: 1; since: number };
  site_visitors: {
    id: Generated<number>;
    token_hash: string;
    name: string | null;
    created_at: number;
  };
  /** A chat's messages in one quarter of an hour. Quarters are numbered from 1970. */
  chat_activity: {
    quarter: number;
    chat_id: string;
    inbound: number;
    outbound: number;
    /** The assistant's messages that quote the Guide. */
    answers: number;
    operator_replies: number;
  };
  /** When the customer's first unanswered message came, whoever is to answer it. */
  open_waits: { chat_id: string; asked_at: number };
  /** Each message of the shop's that ended such a wait. */
  first_replies: { replied_at: number; message_id: number; chat_id: string; wait_ms: number };
  /** What each write changed. It holds no text: a replay reads the entities as they are now. */
  changes: { seq: number; kind: WireChange['kind']; entity_id: string };
  /** Where polling resumes. A cursor means nothing to another bot, hence the account. */
  messenger_cursors: { channel: string; account: string; cursor: string | null };
  /** The messengers configured at the latest start, and why each is down, if it is. */
  messenger_health: { name: string; trouble: string | null };
  /** One row, from the first start on. */
  shop: { id: 1; opened_at: number; assistant_enabled: Generated<0 | 1> };
}

export type Db = Kysely<Tables>;
