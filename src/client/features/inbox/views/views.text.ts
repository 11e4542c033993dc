import type { ChatFilter } from '../../../model/chat';
import type { Toast } from '../../../model/ports/browser';

export const viewsText = {
  status: 'Другие списки',
  statuses: { snoozed: 'Отложенные', done: 'Завершённые', spam: 'Спам' },
  channel: 'Канал',
  anyChannel: 'Все каналы',
  tag: 'Тег',
  anyTag: 'Все теги',
  empty: {
    all: ['Чатов пока нет', 'Чат появится здесь, как только клиент напишет.'],
    waiting: ['Никто не ждёт ответа', 'Здесь появятся чаты, в которых нужен человек.'],
    mine: [
      'У вас нет чатов в работе',
      'Чат станет вашим, когда вы ответите первым или нажмёте «Взять».',
    ],
    open: ['Всё сделано', 'Чат остаётся здесь, пока кто-нибудь не нажмёт «Готово».'],
    snoozed: ['Нет отложенных чатов', 'Отложить чат можно в меню над перепиской.'],
    done: [
      'Нет завершённых чатов',
      'Сюда попадают чаты после «Готово» и те, где ассистент справился сам.',
    ],
    spam: ['Спама нет', 'Отметить чат как спам можно в меню над перепиской.'],
  } satisfies Record<ChatFilter['view'], [title: string, hint: string]>,
  nothingHere: 'В этом списке таких чатов нет',
  nothingHereHint: 'Они могут быть среди остальных.',
  searchesHere: 'Поиск только в этом списке.',
  searchAll: 'Искать во всех чатах',
  showAll: 'Показать все чаты',
  waitingFailed: 'Не удалось загрузить ждущие чаты',
  stale: 'Список мог устареть.',
  until: (time: string): string => `до ${time}`,

  startPicking: 'Закрыть несколько',
  bulk: 'Выбранные чаты',
  pick: (name: string): string => `Выбрать чат ${name}`,
  pickAll: 'Выбрать все',
  picked: (count: number): string => `Выбрано: ${count}`,
  close: 'Закрыть',
  cancel: 'Отмена',
  hasUnread: (count: number): string => `Чатов с непрочитанным или недоставленным: ${count}.`,
  closeAll: 'Всё равно закрыть',
  closeRead: 'Закрыть остальные',
  closeFailed: 'Не удалось закрыть чаты',
};

export const closedToast = (closed: number, kept: number): Toast => ({
  tone: kept > 0 ? 'neutral' : 'positive',
  title: `Закрыто чатов: ${closed}`,
  ...(kept > 0 && { text: `Не закрыто: ${kept}. Пока вы выбирали, в них появилось новое.` }),
});
