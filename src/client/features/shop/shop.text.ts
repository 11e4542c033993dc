import type { Toast } from '../../model/ports/browser';

export const shopText = {
  samples: 'Пример данных.',
  samplesNotice: 'Чаты вымышлены, ассистент отвечает по примерам из Гида.',
  writeAsCustomer: 'Написать как клиент',
  removeSamples: 'Удалить примеры',
  channelDown: (name: string): string => `Нет связи с ${name}.`,
  repliesWait: 'Ответы ждут в очереди и уйдут, когда связь вернётся.',
  notReceiving: (name: string): string => `Сообщения из ${name} не приходят.`,
  repliesGo: 'Ответы уходят как обычно.',
  gaps: {
    lost: {
      title: (name: string): string => `Часть сообщений из ${name} могла пропасть.`,
      hint: 'Связи долго не было, а мессенджер хранит их недолго.',
    },
    unreadable: {
      title: (name: string): string => `Из ${name} пришло сообщение, которое не удалось прочитать.`,
      hint: 'Мессенджер не передал, кто его написал и что в нём.',
    },
  },
  noticedAt: (time: string): string =>
    `Замечено ${new Date(time).toLocaleString('ru', { day: 'numeric', month: 'long', hour: '2-digit', minute: '2-digit' })}.`,
  lookInVk: 'Проверьте сообщения сообщества.',
  dismissGap: 'Понятно',
  dismissFailed: 'Не удалось скрыть уведомление',
  restored: 'Данные восстановлены из копии.',
  paused: (names: string[]): string => `На паузе, пока не включит владелец: ${names.join(', ')}.`,
  model: 'языковая модель',
  openSettings: 'Открыть настройки',
  diskFull: {
    title: 'На диске сервера закончилось место.',
    cure: 'Новые сообщения и ответы не сохраняются. Освободите место, и работа продолжится сама.',
  },
  folderGone: {
    title: 'Папку с данными удалили или заменили.',
    cure: 'Новые сообщения и ответы не сохраняются. Верните её на место или перезапустите Прилавок.',
  },
  stopAssistant: 'Остановить ассистента во всех чатах',
  assistantStopped: 'Ассистент остановлен во всех чатах.',
  assistantStoppedNotice: 'Клиентам отвечают только операторы.',
  startAssistant: 'Запустить ассистента',
  startEverywhere: 'Включить ассистента во всех чатах',
  firstSteps: 'Первые шаги',
  progress: (done: number, all: number): string => `${done} из ${all}`,
  hideFailed: 'Не удалось скрыть список',
  samplesFailed: 'Не удалось удалить примеры',
  assistantFailed: 'Не удалось переключить ассистента',
};

export const samplesRemovedToast: Toast = {
  tone: 'positive',
  title: 'Примеры удалены',
  text: 'Всё, что вы успели изменить, осталось на месте.',
};
