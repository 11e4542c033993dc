/** The documents that may be uploaded, by their extension. */
export const DOCUMENT_FORMATS = [
  'pdf',
  'doc',
  'docx',
  'xls',
  'xlsx',
  'ppt',
  'pptx',
  'txt',
  'csv',
  'rtf',
  'odt',
  'ods',
  'zip',
] as const;
export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];

/** For a file picker's `accept`. */
export const ATTACHABLE = ['image/*', '.heic', ...DOCUMENT_FORMATS.map((format) => `.${format}`)];

export const documentFormatOf = (name: string): DocumentFormat | undefined =>
  DOCUMENT_FORMATS.find((format) => name.toLowerCase().endsWith(`.${format}`));

export const NOT_ATTACHABLE =
  'Это не фото и не документ. Подойдут фото, PDF, файлы Word, Excel и PowerPoint, TXT, CSV и ZIP.';
