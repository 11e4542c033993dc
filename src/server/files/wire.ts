import type { WireAttachment } from '../../contract/attachment';
import type { AttachmentRow } from './tables';

/** Its links are the operator's, which open with a session. */
export function toWireAttachment(row: AttachmentRow): WireAttachment {
  const { id, kind, label, state, detail, file, size, width, height, latitude, longitude } = row;
  const url = `/api/files/${id}`;
  const thumbnailUrl = `${url}?variant=thumbnail`;
  return {
    id,
    kind,
    label,
    state,
    ...(detail !== null && { detail }),
    ...(file !== null && { url }),
    ...(size !== null && { size }),
    ...(width !== null && height !== null && { image: { thumbnailUrl, width, height } }),
    ...(latitude !== null && longitude !== null && { location: { latitude, longitude } }),
  };
}
