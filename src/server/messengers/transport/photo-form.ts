import type { Outgoing } from '../messenger';

/** A multipart body with the photo under `field`. Upload servers judge a file by its extension. */
export function photoForm(field: string, photo: NonNullable<Outgoing['photo']>): FormData {
  const form = new FormData();
  const name = photo.mime === 'image/png' ? 'photo.png' : 'photo.jpg';
  form.set(field, new Blob([new Uint8Array(photo.bytes)], { type: photo.mime }), name);
  return form;
}
