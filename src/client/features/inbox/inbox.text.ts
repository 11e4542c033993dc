export const inboxText = {
  product: 'Прилавок',
  search: 'Поиск чатов',
  searchPlaceholder: 'Поиск чатов...',
  searching: 'Ищем во всех чатах...',
  searchFailed: 'Поиск на сервере не удался: показаны только загруженные чаты.',
  nothingChosen: 'Выберите чат для начала работы',
  nothingChosenHint: 'Выберите чат из списка слева, чтобы прочитать переписку и ответить.',
  opening: 'Открываем чат...',
  origins: { demo: 'Демо', sample: 'Пример' },
};

const CHANNELS = new Map([
  ['site', { name: 'Чат на сайте', mark: '' }],
  ['telegram', { name: 'Telegram', mark: 'TG' }],
  ['max', { name: 'MAX', mark: 'M' }],
  ['vk', { name: 'ВКонтакте', mark: 'VK' }],
  ['whatsapp', { name: 'WhatsApp', mark: 'WA' }],
]);

export const channelText = (channel: string): { name: string; mark: string } =>
  CHANNELS.get(channel) ?? { name: channel, mark: '' };
