import { MAX_IMAGE_MB } from '../../contract/limits';

/** Why a file need not even be uploaded, or null. The server judges the rest by its bytes. */
export function photoRefusal({ type, size }: Pick<Blob, 'type' | 'size'>): string | null {
  if (type.startsWith('image/svg'))
    return 'SVG отправить нельзя. Выберите фото в JPEG, PNG или WebP.';
  if (type !== '' && !type.startsWith('image/'))
    return 'Это не изображение. Выберите фото в JPEG, PNG или WebP.';
  return size > MAX_IMAGE_MB * 1024 * 1024
    ? `Изображение не должно быть больше ${MAX_IMAGE_MB} МБ.`
    : null;
}
