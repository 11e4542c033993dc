import type { GuideField } from '../../../../contract/guide-import';
import {
  figure,
  MAX_GUIDE_ENTRIES,
  MAX_GUIDE_IMPORT_LENGTH,
  MAX_GUIDE_TEXT_LENGTH,
  MAX_LABEL_LENGTH,
  MAX_TAGS,
} from '../../../../contract/limits';

/** Why a part of the file is skipped. */
export const REASONS = {
  beforeHeadings: 'Текст до первого заголовка. Если он нужен, поставьте над ним заголовок.',
  documentTitle: 'Заголовок без текста: похоже на название документа.',
  noText: 'Есть заголовок, но нет текста.',
  noAnswer: 'Есть вопрос, но нет ответа.',
  noTitle: 'Есть текст, но нет вопроса или заголовка.',
  otherColumns: 'В выбранных столбцах пусто.',
  aboveHeader: 'Строка над шапкой таблицы.',
  header: 'Похоже на шапку таблицы.',
  picture: 'В Гиде хранится только текст.',
  struck: 'Текст зачёркнут.',
  repeat: (row: number): string => `То же самое уже есть выше, под номером ${row}.`,
  tooLong: `Длиннее ${figure(MAX_GUIDE_TEXT_LENGTH)} символов. Разделите текст заголовками.`,
  longLabel: `Тег или категория длиннее ${MAX_LABEL_LENGTH} символов.`,
  manyTags: `Больше ${MAX_TAGS} тегов.`,
  badDate: (cell: string): string => `Непонятная дата «${cell}». Напишите её так: 08.03.2027.`,
  badPeriod: 'Нужны обе даты, первая не позже второй, или ни одной.',
  datedExample: 'У примера не бывает тегов и дат. Сотрите их или сделайте его записью.',
};

export const PICTURE = 'Рисунок';

export const NEEDS = {
  split: 'В тексте не нашлось ни заголовков, ни вопросов. Выберите, как его разделить.',
  sheets: 'Отметьте листы, которые нужны в Гиде.',
  columns: 'Укажите, в каком столбце вопросы или заголовки, а в каком ответы.',
};

export const NOTES = {
  empty: 'Лист пуст',
  hidden: 'Скрытый лист',
  oneColumn: 'Только один столбец',
  noQuestions: 'Не видно вопросов и ответов',
  unused: (names: string[]): string => `В Гид не попадут столбцы: ${names.join(', ')}.`,
  sameTitles: (titles: string[]): string =>
    `В файле разные тексты под одним названием: «${titles.join('», «')}». Сохранятся все.`,
};

export const REFUSALS = {
  empty: 'В документе нет текста. С картинок Гид его не читает.',
  headerOnly: 'В таблице есть только шапка: под ней нет ни одной строки.',
  oldWord:
    'Гид не читает документы .doc, .rtf и .odt. Откройте файл в Word, выберите «Сохранить как» и тип «Документ Word (.docx)» или скопируйте текст и вставьте его.',
  notText: (what: string): string =>
    `Это ${what}, а Гиду нужен документ Word (.docx), таблица или текст. Скопируйте текст и вставьте его.`,
  oneColumnEach:
    'На каждом листе только один столбец. Поставьте ответы рядом с вопросами или оставьте в файле один лист.',
  damagedWord: 'Документ Word повреждён. Откройте его в Word и сохраните заново.',
  noSuchTable: 'В файле нет такого листа.',
  tooMany: `В файле слишком много строк: в Гиде может быть не больше ${figure(MAX_GUIDE_ENTRIES)} записей и примеров.`,
  noRoom: (added: number, room: number): string =>
    `Новых записей в файле: ${figure(added)}, а свободных мест в Гиде: ${figure(room)} из ${figure(MAX_GUIDE_ENTRIES)}. Сократите файл или удалите ненужное из Гида.`,
  tooMuchText: `За один раз можно добавить или изменить не больше ${figure(MAX_GUIDE_IMPORT_LENGTH)} символов. Разделите файл на части.`,
  stale: 'Пока вы смотрели, Гид изменили. Проверьте ещё раз, что получится.',
};

/** The export's header, which the import knows. */
export const HEADER: Record<GuideField, string> = {
  kind: 'Тип',
  title: 'Вопрос или заголовок',
  text: 'Ответ или текст',
  tags: 'Теги',
  category: 'Категория',
  from: 'Действует с',
  to: 'Действует по',
};

export const KINDS = { record: 'Запись', example: 'Пример' };
export const SHEET = 'Гид';

export const TEMPLATE = [
  ['Вопрос или заголовок', 'Ответ или текст', 'Теги'],
  ['Можно ли оплатить картой?', 'Замените этот текст своим ответом.', ''],
  ['Возврат и обмен', 'Замените этот текст своими условиями.', 'Возврат'],
];
