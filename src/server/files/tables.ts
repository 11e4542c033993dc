import type { Generated, Selectable } from 'kysely';
import type { AttachmentKind, WireAttachment } from '../../contract/attachment';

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
  /** Its name in the folder of files. */
  file: string | null;
  /** Set only for what is safe to show in a page: an image that we encoded, or audio. */
  inline_mime: string | null;
  size: number | null;
  width: number | null;
  height: number | null;
  created_at: number;
}

export type AttachmentRow = Selectable<AttachmentsTable>;

export interface FileTables {
  attachments: AttachmentsTable;
  /** One row: the key that signs visitors' links. */
  link_key: { id: 1; secret: string };
}
