// A product's photo is an upload that belongs to no chat. A message gets a row of its own for the
// same file, and a file stays for as long as any row names it, so neither can damage the other.
import { Failure } from '../../platform/http/failure';
import { requireChat } from '../chats/store';
import type { Tx } from '../events';
import { insertAttachment } from '../files/attach';
import { findAttachment } from '../files/store';
import type { AttachmentRow, Db } from '../schema/tables';
import { requireProduct } from './store';

/** A customer's photo must go when they are erased, and so cannot become a product's. */
export async function requireOwnerlessPhoto(db: Db, id: string | null): Promise<void> {
  if (id === null) return;
  const row = await findAttachment(db, id);
  if (!row || (row.message_id ?? row.upload_chat_id ?? row.upload_visitor_id) !== null) {
    throw new Failure('invalid_request', 'Фото не найдено. Загрузите его ещё раз.');
  }
}

/** The product's photo as an upload that a reply in this chat can use. */
export async function copyPhotoToChat(
  tx: Tx,
  productId: string,
  chatId: string,
): Promise<AttachmentRow> {
  await requireChat(tx.db, chatId);
  const { photo_id } = await requireProduct(tx.db, productId);
  const photo = photo_id && (await findAttachment(tx.db, photo_id));
  if (!photo) throw new Failure('not_found', 'У этого товара нет фото.');
  return insertAttachment(tx, { ...photo, position: undefined, upload_chat_id: chatId });
}
