import { MAX_IMAGE_MB } from '../../../contract/limits';

export const DAY_MS = 86_400_000;

export const MAX_FILE_BYTES = MAX_IMAGE_MB * 1024 * 1024;
export const MAX_MEGAPIXELS = 100;
export const MAX_VISITOR_UPLOADS_A_DAY = 50;
export const UNUSED_UPLOAD_MS = 7 * DAY_MS;

export const LABELS = { photo: 'Фото', file: 'Файл' };

export const UNAVAILABLE = {
  tooLarge: `Файл больше ${MAX_IMAGE_MB} МБ. Попросите прислать его в меньшем размере.`,
  notOffered: 'Мессенджер не передал файл.',
  notFetched: 'Не удалось скачать файл из мессенджера. Попросите прислать его ещё раз.',
};

export const REFUSALS = {
  notForm: 'Фото нужно отправить как multipart/form-data.',
  noFile: 'В запросе должен быть один файл в поле «file».',
  notImage: 'Это не фото. Подойдут файлы JPEG, PNG, WebP, GIF и AVIF.',
  svg: 'Файлы SVG отправлять нельзя. Сохраните картинку как PNG или JPEG.',
  heic: 'Формат HEIC не поддерживается. Сохраните фото как JPEG.',
  damaged: 'Не удалось открыть фото: файл повреждён.',
  tooLarge: `Фото не должно быть больше ${MAX_IMAGE_MB} МБ.`,
  tooManyPixels: `Фото не должно быть больше ${MAX_MEGAPIXELS} мегапикселей.`,
  tooMany: `За сутки можно загрузить не больше ${MAX_VISITOR_UPLOADS_A_DAY} фото. Попробуйте позже.`,
  noUpload: 'Это фото не найдено или уже отправлено. Прикрепите его заново.',
  noStoredFile: 'Файл не найден.',
  badLink: 'Ссылка на файл неверна или устарела. Обновите страницу.',
};
