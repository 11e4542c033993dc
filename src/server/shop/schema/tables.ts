// The tables as the latest migration leaves them. Times are milliseconds since 1970, and a
// `version` is the number of the write that last changed the row.
import type { Generated, Selectable, Kysely } from 'kysely';
import type { AttachmentKind, WireAttachment } from '../../../contract/attachment';
import type { AssistantPause, HandoffReason } from '../../../contract/handoff';
import type { WireChange } from '../../../contract/live';
import type { Author, DeliveryStatus, WireMessage } from '../../../contract/message';
import type { Role } from '../../../contract/session';
import type { MessengerTables } from './messenger-tables';
import type { OrderTables } from './order-tables';
import type { ProductTables } from './product-tables';
import type { PushTables } from './push-tables';
import type { TeamColumns, TeamTables } from './team-tables';

/** The `channel` of the site chat. Its `customer_id` is a row of `site_visitors`. */
export const SITE_CHANNEL = 'site';

/** Null for real data. A sample that the operator has changed survives «Удалить примеры». */
export type SampleState = 'untouched' | 'touched' | null;

/** A JSON array of strings. */
type StringList = string;

/** What only `chatLifeMachine` changes. */
interface LifeColumns extends TeamColumns {
  ai_enabled: 0 | 1;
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
  /** When the customer's first unanswered message came, whoever is to answer it. */
  asked_at: number | null;
  /** Of the customer's edits that nobody has settled: the earliest message, and the latest edit. */
  edited_message_id: number | null;
  edited_version: number | null;
  undelivered_count: Generated<number>;
}

export interface ChatsTable extends LifeColumns {
  id: string;
  channel: string;
  /** Who the customer is to the channel. */
  customer_id: string;
  /** Their second id, where the channel has two: WhatsApp's user id beside the phone. */
  alias: string | null;
  /** The personal account to which the customer writes, if any, and a JSON copy of it as it is sent. */
  personal_id: string | null;
  personal_account: string | null;
  name: string;
  name_folded: string;
  /** Whether an operator chose the name, which the messenger's then no longer replaces. */
  is_renamed: Generated<0 | 1>;
  phone: string | null;
  /** Likewise for the phone. */
  is_phone_edited: Generated<0 | 1>;
  /** In the messenger, without the «@». */
  username: string | null;
  tags: StringList;
  /** For operators only. */
  note: Generated<string>;
  /** A JSON object: the `version` at which each field of the card last changed. */
  card_versions: Generated<string>;
  sample: SampleState;
  last_message_id: Generated<number>;
  last_message: Generated<string>;
  last_message_folded: Generated<string>;
  last_author: Author | null;
  last_author_name: string | null;
  /** The id and the beginning of the customer's last message, or of an earlier one that still waits. */
  last_inbound_id: Generated<number>;
  last_inbound: Generated<string>;
  updated_at: number;
  /** When the messenger stops taking the shop's replies, if it ever does. */
  reply_until: number | null;
  version: number;
}

export interface MessagesTable {
  /** The order of arrival. Never reused. */
  id: Generated<number>;
  chat_id: string;
  author: Author;
  /** The account that wrote it, and the name that it had. Both outlive the account. */
  author_id: number | null;
  author_name: string | null;
  external: NonNullable<WireMessage['external']> | null;
  is_inbound: Generated<0 | 1>;
  content: string;
  created_at: number;
  status: DeliveryStatus | null;
  /** Why it is `failed` or `unknown`. */
  status_reason: string | null;
  /** Whether it is `failed` or `unknown`, and nobody has dismissed that. */
  is_undelivered: Generated<0 | 1>;
  sources: StringList;
  /** On the assistant's: its `products`, `choices` and `asks`, as JSON. */
  offer: string | null;
  /** A JSON copy of its attachments as they are sent; null if it has none. */
  attachments: string | null;
  /** The id its sender gave it, by which a repeat is known. */
  sender_key: string | null;
  /** What it said before each edit, oldest first. */
  earlier_contents: StringList | null;
  /** The time of the latest edit heard of, by the messenger's clock. */
  edited_at: number | null;
  /** When the customer sent it, by the same clock. */
  sent_at: number | null;
  /** JSON, each as it is sent. With `forwarded`, nothing in the message is the customer's own. */
  quote: string | null;
  forwarded: string | null;
  origin: string | null;
  album: string | null;
  reactions: StringList | null;
  /** The time of the latest change of reactions heard of, by the messenger's clock. */
  reacted_at: number | null;
  /** Whether it has been deleted in the messenger. */
  is_deleted: Generated<0 | 1>;
  /** Whether it neither asks nor answers, as a sticker in reply or the shop's away message. */
  is_aside: Generated<0 | 1>;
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
  /** The ids that a dated record stands in for. Null until they are chosen or suggested. */
  replaces: StringList | null;
  sample: SampleState;
  version: number;
}

export interface AttachmentsTable {
  /** The order within a message. */
  position: Generated<number>;
  id: string;
  /** Null while it is an upload that no message has used. */
  message_id: number | null;
  /** Who uploaded it: the operators of a chat, or a visitor, who may have no chat yet. */
  upload_chat_id: string | null;
  upload_visitor_id: number | null;
  kind: AttachmentKind;
  label: string;
  state: WireAttachment['state'];
  detail: string | null;
  latitude: number | null;
  longitude: number | null;
  /** What the messenger calls the file, for as long as it is pending. */
  ref: string | null;
  attempts: Generated<number>;
  /** Of what came from a messenger: the same for the same thing in an edit of its message. */
  fingerprint: string | null;
  /** Whether an edit has taken it out of its message. */
  is_replaced: Generated<0 | 1>;
  /** Its name in the folder of files. */
  file: string | null;
  /** Set only for what is safe to show in a page: an image that we encoded, or audio. */
  inline_mime: string | null;
  size: number | null;
  width: number | null;
  height: number | null;
  created_at: number;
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
  attachment_ids: StringList | null;
  /** JSON. Null again once a later part has taken them off the customer's screen. */
  buttons: string | null;
  state: PartState;
  /** What last went wrong. */
  reason: string | null;
  /** The messenger's id for it. */
  external_id: string | null;
  /** The messenger account to which that id belongs, if it is known. */
  account: string | null;
  attempts: Generated<number>;
  queued_at: number;
  /** When it entered its state. */
  changed_at: number;
  /** Its chat sends nothing before this time. */
  due_at: Generated<number>;
  /** When the first attempt that may have gone through was made, if it is being tried again. */
  unconfirmed_at: number | null;
}

export interface Tables
  extends ProductTables, TeamTables, OrderTables, PushTables, MessengerTables {
  attachments: AttachmentsTable;
  /** One row: the key that signs visitors' links. */
  link_key: { id: 1; secret: string };
  chats: ChatsTable;
  messages: MessagesTable;
  guide_entries: GuideEntriesTable;
  /** Each is kept with one of its entries, and goes with it. */
  dismissed_conflicts: { entry_id: string; id: string };
  handoffs: HandoffsTable;
  /** The assistant's turns that were taken up again after a restart, and never came to an end. */
  resumed_turns: { chat_id: string; attempts: number };
  /** `state` is a `Dialogue` as JSON. At `due_at` its unanswered question goes to a person. */
  dialogues: { chat_id: string; state: string; updated_at: number; due_at: number | null };
  outbound_parts: OutboundPartsTable;
  operators: {
    id: Generated<number>;
    name: string;
    /** The name as it is compared. */
    name_key: string;
    password_hash: string;
    role: Generated<Role>;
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
  /** Each message of the shop's that was the first reply to a question. */
  first_replies: {
    replied_at: number;
    message_id: number;
    chat_id: string;
    wait_ms: number;
    /** Null for the assistant, and 0 for a person with no account. */
    operator_id: number | null;
  };
  /** What each write changed. It holds no text: a replay reads the entities as they are now. */
  changes: { seq: number; kind: WireChange['kind']; entity_id: string };
  /** One row, from the first start on. */
  shop: {
    id: 1;
    opened_at: number;
    assistant_enabled: Generated<0 | 1>;
    /** When the first chat since the last compaction was erased. */
    erased_at: number | null;
    /** When it was last restored from a backup. */
    restored_at: number | null;
    /** JSON: when and why the latest daily backup failed, if it did. */
    backup_failure: string | null;
    /** JSON: what the owner has set, and what the environment set at the latest start. */
    settings: Generated<string>;
    locked_settings: Generated<string>;
    /** Whether anyone has put a trial question to the assistant. */
    is_assistant_tried: Generated<0 | 1>;
    version: Generated<number>;
  };
}

export type Db = Kysely<Tables>;
export type ChatLife = Selectable<LifeColumns>;
export type ChatRow = Selectable<ChatsTable>;
export type MessageRow = Selectable<MessagesTable>;
export type AttachmentRow = Selectable<AttachmentsTable>;
export type EntryRow = Selectable<GuideEntriesTable>;
