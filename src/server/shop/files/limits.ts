import { MAX_IMAGE_MB } from '../../../contract/limits';

export const DAY_MS = 86_400_000;
export const MB = 1024 * 1024;

export const MAX_FILE_BYTES = MAX_IMAGE_MB * MB;
export const MAX_STORED_IMAGE_BYTES = 3 * MB;
/** With the server and the decoder's own process, this stays under 400 MB. */
export const MAX_DECODING_BYTES = 100 * MB;
/** The end of the disk, kept for the database, its backups and the shop's own photos. */
export const RESERVED_BYTES = 1024 * MB;
export const MAX_CHAT_MB_A_DAY = 500;
export const MAX_MEGAPIXELS = 100;
export const MAX_VISITOR_UPLOADS_A_DAY = 50;
export const UNUSED_UPLOAD_MS = 7 * DAY_MS;
/** For a visitor who never wrote: there is no chat to erase such a photo with. */
export const CHATLESS_UPLOAD_MS = DAY_MS;

export const LABELS = { photo: 'Фото', file: 'Файл' };

export const UNAVAILABLE = {
  tooLarge: `Файл больше ${MAX_IMAGE_MB} МБ. Попросите прислать его в меньшем размере.`,
  tooMuch: `Из этого чата за сутки пришло больше ${MAX_CHAT_MB_A_DAY} МБ файлов. Попросите прислать этот завтра.`,
  notOffered: 'Мессенджер не передал файл.',
  notFetched: 'Не удалось скачать файл из мессенджера. Попросите прислать его ещё раз.',
};

export const REFUSALS = {
  notForm: 'Файл нужно отправить как multipart/form-data.',
  noFile: 'В запросе должен быть один файл в поле «file».',
  notImage: 'Это не фото. Подойдут файлы JPEG, HEIC, PNG, WebP, GIF и AVIF.',
  svg: 'Файлы SVG отправлять нельзя. Сохраните картинку как PNG или JPEG.',
  damaged: 'Не удалось открыть фото: файл повреждён.',
  tooLarge: `Файл не должен быть больше ${MAX_IMAGE_MB} МБ.`,
  tooManyPixels: `Фото не должно быть больше ${MAX_MEGAPIXELS} мегапикселей.`,
  tooHeavy: (kind: string, megapixels: number): string =>
    `Фото слишком большое: такой ${kind} принимается размером до ${megapixels} ${megapixels % 10 === 1 && megapixels !== 11 ? 'мегапикселя' : 'мегапикселей'}. Уменьшите его или сохраните как обычный JPEG.`,
  largePng: 'В этом PNG слишком много пикселей. Уменьшите его или сохраните как обычный JPEG.',
  tooCostly:
    'Серверу не хватило времени или памяти на это фото. Уменьшите его или сохраните как обычный JPEG.',
  noRoom: 'У магазина заканчивается место, и файлы пока не принимаются. Напишите текстом.',
  tooMany: `За сутки можно загрузить не больше ${MAX_VISITOR_UPLOADS_A_DAY} файлов. Попробуйте позже.`,
  noUpload: 'Этот файл не найден или уже отправлен. Прикрепите его заново.',
  emptyDocument: 'Файл пуст.',
  notAsNamed: (format: string): string => `Файл повреждён, или это не ${format.toUpperCase()}.`,
  noStoredFile: 'Файл не найден.',
  badLink: 'Ссылка на файл неверна или устарела. Обновите страницу.',
};
