import type { PhraseName } from '../../../../contract/phrases';
import type { Synonym } from '../../../../contract/shop-settings';

export const wordingText = {
  phrases: 'Готовые фразы',
  phrasesHint:
    'Так ассистент здоровается, прощается и зовёт сотрудника. Остальное он берёт из Гида.',
  emptyPhrase: 'Сотрите фразу, чтобы вернуть обычную.',
  closedHint: 'Время ассистент добавит сам: «Ответим завтра после 9:00».',
  synonyms: 'Слова ваших покупателей',
  synonymsHint:
    'Если покупатели называют что-то иначе, чем в Гиде, запишите оба слова: «акб» — это «аккумулятор».',
  noSynonyms: 'Пока нет.',
  word: 'Покупатель пишет',
  meaning: 'Это значит',
  add: 'Добавить слово',
  remove: (word: string): string => `Удалить слово ${word}`.trim(),
  pair: ({ word, meaning }: Synonym): string => `${word} — ${meaning}`,
};

export const PHRASE_LABELS: Record<PhraseName, string> = {
  greeting: 'На приветствие',
  invitation: 'На «можно спросить?»',
  thanks: 'На «спасибо»',
  acknowledgement: 'На «понятно»',
  congratulation: 'На поздравление',
  goodbye: 'На прощание',
  unknown: 'Нет ответа в Гиде',
  order: 'Вопрос о заказе',
  complaint: 'Жалоба',
  person: 'Просят позвать человека',
  attachment: 'Прислали фото или файл',
  closed: 'Магазин закрыт',
};
