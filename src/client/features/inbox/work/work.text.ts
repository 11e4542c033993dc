import type { ChatStatus } from '../../../../contract/chat';
import { figure, MAX_NOTE_LENGTH } from '../../../../contract/limits';
import type { SnoozeName } from './snooze-times';

export const workText = {
  label: 'Работа с чатом',
  statuses: {
    open: 'В работе',
    snoozed: 'Отложен',
    done: 'Завершён',
    spam: 'Спам',
  } satisfies Record<ChatStatus, string>,
  snoozedUntil: (time: string): string => `Отложен до ${time}`,
  mine: 'ведёте вы',
  ledBy: (name: string): string => `ведёт ${name}`,
  unowned: 'ничей',
  take: 'Взять',
  done: 'Готово',
  reopen: 'В работу',
  notSpam: 'Не спам',
  more: 'Другие действия с чатом',
  hand: 'Передать',
  snooze: 'Отложить',
  spam: 'Это спам',
  spamHint: 'Клиент об этом не знает. Ассистент ему не отвечает, уведомлений нет.',
  changeFailed: 'Не удалось изменить чат',

  snoozeTitle: 'Отложить чат',
  snoozeHint: 'Чат вернётся в работу в это время или раньше, если клиент напишет.',
  snoozes: {
    hour: 'На час',
    threeHours: 'На 3 часа',
    tomorrow: 'До завтра, 9:00',
    week: 'На неделю',
  } satisfies Record<SnoozeName, string>,
  otherDay: 'Или выберите день',
  otherTime: 'Время',
  badTime: 'Нужно время в будущем, не дальше чем через год.',

  handTitle: 'Кому передать чат',
  staffLoading: 'Загрузка сотрудников...',
  staffFailed: 'Не удалось загрузить сотрудников.',
  retry: 'Повторить',
  you: (name: string): string => `${name} (вы)`,
  nobody: 'Оставить без ответственного',
  noColleagues: 'Других сотрудников пока нет. Владелец может добавить их в Настройках.',
};

export const noteText = {
  modes: 'Что вы пишете',
  reply: 'Ответ клиенту',
  note: 'Заметка',
  unsaved: 'Заметка · не сохранена',
  label: 'Заметка для команды',
  placeholder: 'Клиент не увидит',
  save: 'Сохранить заметку',
  saveShort: 'Сохранить',
  failed: 'Заметка пока не сохранена.',
  tooLong: (length: number): string =>
    `В заметке может быть до ${figure(MAX_NOTE_LENGTH)} символов, а сейчас их ${figure(length)}.`,
};
