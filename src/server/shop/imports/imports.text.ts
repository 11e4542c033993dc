import { figure, MAX_IMPORT_MB, MAX_UNPACKED_MB } from '../../../contract/limits';

export const REFUSALS = {
  notForm: 'Файл нужно отправить как multipart/form-data.',
  noFile: 'В запросе должен быть один файл в поле «file».',
  empty: 'Файл пуст: в нём нет ни одной заполненной строки.',
  tooLarge: `Файл слишком большой: он не должен быть больше ${MAX_IMPORT_MB} МБ.`,
  unpacksTooLarge: `Файл слишком большой: после распаковки он занимает больше ${MAX_UNPACKED_MB} МБ.`,
  tooCostly:
    'Файл слишком большой: серверу не хватило времени или памяти. Оставьте в нём только нужные листы и столбцы.',
  exportTooCostly:
    'Не удалось выгрузить столько строк: серверу не хватило времени или памяти. Данные не пострадали.',
  tooManyRows: (limit: number): string =>
    `Файл слишком большой: в нём больше ${figure(limit)} строк.`,
  tooManyColumns: (limit: number): string =>
    `Файл слишком большой: в нём больше ${figure(limit)} столбцов.`,
  damaged: 'Файл повреждён или скачан не до конца. Сохраните его заново.',
  unreadable: 'Файл повреждён или имеет незнакомый формат: в нём не текст и не таблица.',
  locked: 'Файл защищён паролем. Снимите пароль и сохраните файл заново.',
  notTable: (kind: string): string =>
    `Это ${kind}, а не таблица. Сохраните данные как .xlsx или .csv либо вставьте ячейки.`,
};

export const KINDS = {
  pdf: 'PDF',
  word: 'документ Word',
  image: 'картинка',
  archive: 'архив',
  xml: 'XML-файл',
  page: 'веб-страница',
};
