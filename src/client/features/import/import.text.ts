import type { GuideField, GuideSplit } from '../../../contract/guide-import';
import type { ImportField, ImportList, MissingChoice } from '../../../contract/product-import';
import { formatCount, plural, type PluralForms } from '../../model/plural';
import type { ImportSubject, LastImport } from '../../model/ports/imports';

interface SubjectText {
  title: string;
  drop: string;
  formats: string;
  paste: string;
  pasteHint: string;
  template: string;
  things: PluralForms;
  /** The first two are those that an import cannot do without. */
  fields: Record<string, string>;
  done: string;
}

export const productFields: Record<ImportField, string> = {
  name: 'Название',
  price: 'Цена',
  sku: 'Артикул',
  unit: 'Единица',
  category: 'Категория',
  inStock: 'Наличие',
  description: 'Описание',
};

const guideFields: Record<GuideField, string> = {
  title: 'Вопрос или заголовок',
  text: 'Ответ или текст',
  tags: 'Теги',
  category: 'Категория',
  from: 'Действует с',
  to: 'Действует по',
  kind: 'Запись или пример',
};

export const subjectTexts: Record<ImportSubject, SubjectText> = {
  products: {
    title: 'Импорт прайс-листа',
    drop: 'Перетащите сюда прайс-лист',
    formats: 'Excel (.xlsx, .xls), CSV или выгрузка YML. Переделывать файл не нужно.',
    paste: 'Или вставьте ячейки из таблицы',
    pasteHint: 'Выделите названия и цены в Excel, скопируйте и вставьте сюда',
    template: 'Скачать образец прайс-листа',
    things: ['товар', 'товара', 'товаров'],
    fields: productFields,
    done: 'Прайс-лист загружен',
  },
  guide: {
    title: 'Импорт в Гид',
    drop: 'Перетащите сюда файл',
    formats: 'Документ Word (.docx), текст или таблица с вопросами и ответами.',
    paste: 'Или вставьте текст либо ячейки из таблицы',
    pasteHint: 'Есть ли доставка?\nДа, каждый день с 9 до 21.',
    template: 'Скачать образец таблицы',
    things: ['запись', 'записи', 'записей'],
    fields: guideFields,
    done: 'Гид обновлён',
  },
};

export const importText = {
  chooseFile: 'Выбрать файл',
  safe: 'Сначала вы увидите, что изменится. Без вашего согласия ничего не сохранится.',
  refused: 'Ничего не загружено.',
  uploading: 'Отправляем файл…',
  reading: 'Читаем файл…',
  applying: 'Сохраняем…',
  next: 'Продолжить',
  cancel: 'Отмена',
  close: 'Закрыть',
  finish: 'Готово',
};

export const reviewText = {
  back: 'Назад',
  confirm: 'Всё верно',
  apply: 'Применить',
  question: 'Нужен ваш выбор.',
  suggestion: 'Проверьте, что выбрано ниже, и нажмите «Всё верно».',
  unchanged: 'Менять нечего: всё, что удалось прочитать, уже сохранено.',
  unsure: 'Сервер не ответил.',
  unsureHint: 'Возможно, всё уже сохранилось. Нажмите «Применить» ещё раз: ничего не удвоится.',
  updating: 'Пересчитываем…',
  settings: 'Как прочитан файл',
  untitledTable: (index: number): string => `Таблица ${index + 1}`,
  column: (letter: string): string => `Столбец ${letter}`,
  noColumn: 'Нет в файле',
  otherColumns: (names: string[]): string =>
    names.length > 0 ? `Ещё столбцы: ${names.join(', ').toLowerCase()}` : 'Ещё столбцы',
  split: 'Как разделить текст',
  missing: (count: number): string =>
    `В файле нет ${plural(count, ['вашего товара', 'ваших товаров', 'ваших товаров'])}`,
  lists: 'Что изменится',
  loading: 'Загружаем строки…',
  loadFailed: 'Не удалось показать строки.',
  retry: 'Повторить',
  more: (left: number): string => `Показать ещё (${formatCount(left)})`,
  row: (row: number, isParagraph: boolean): string => `${isParagraph ? 'Абзац' : 'Строка'} ${row}`,
  was: 'Было:',
  becomes: 'Станет:',
  nothing: 'пусто',
  inStock: 'в наличии',
  outOfStock: 'нет в наличии',
  newDescription: 'новое описание',
  kinds: { record: 'Запись', example: 'Пример' },
};

export const splitTexts: Record<GuideSplit, string> = {
  headings: 'По заголовкам и вопросам',
  paragraphs: 'Каждый абзац отдельно',
  whole: 'Весь текст одной записью',
};

export const missingTexts: Record<MissingChoice, string> = {
  keep: 'Оставить как есть',
  outOfStock: 'Отметить «нет в наличии»',
  delete: 'Удалить',
};

/** What the button warns of, since the rest of the dialog may be scrolled away. */
export const applyAndDelete = (count: number): string =>
  `Применить и удалить ${formatCount(count)}`;

export const listTexts: Record<ImportList, string> = {
  added: 'Новые',
  changed: 'Изменятся',
  skipped: 'Пропущены',
  missing: 'Нет в файле',
  unchanged: 'Без изменений',
};

export const resultTexts = {
  added: 'Добавлено',
  changed: 'Изменено',
  unchanged: 'Без изменений',
  skipped: 'Пропущено',
  outOfStock: 'Отмечено «нет в наличии»',
  delete: 'Удалено',
};

const moment = new Intl.DateTimeFormat('ru', {
  day: 'numeric',
  month: 'long',
  hour: '2-digit',
  minute: '2-digit',
});

export const undoText = {
  last: ({ fileName, at }: NonNullable<LastImport>): string =>
    `Последний импорт: «${fileName}», ${moment.format(new Date(at))}.`,
  undo: 'Отменить импорт',
  title: 'Отменить импорт?',
  effects: {
    added: 'Новые товары удалятся',
    changed: 'Вернутся прежние цены и сведения',
    deleted: 'Удалённые товары вернутся',
  },
  edited: 'То, что вы с тех пор изменили вручную, останется.',
  keep: 'Оставить',
  failed: 'Не удалось отменить.',
  done: 'Импорт отменён',
  results: {
    removed: 'Удалено новых',
    restored: 'Возвращено как было',
    kept: 'Оставлено с вашими правками',
  },
};
