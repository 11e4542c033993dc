export const CHANNELS = new Map([
  ['site', { name: 'Чат на сайте', mark: '' }],
  ['telegram', { name: 'Telegram', mark: 'TG' }],
  ['max', { name: 'MAX', mark: 'M' }],
  ['vk', { name: 'ВКонтакте', mark: 'VK' }],
  ['whatsapp', { name: 'WhatsApp', mark: 'WA' }],
]);

export const channelText = (channel: string): { name: string; mark: string } =>
  CHANNELS.get(channel) ?? { name: channel, mark: '' };
