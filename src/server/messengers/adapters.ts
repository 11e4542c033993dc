import type { Messenger, MessengerSettings } from './messenger';

/** The configured messengers. The code of the others, and their libraries, is never loaded. */
export async function loadMessengers(settings: MessengerSettings): Promise<Messenger[]> {
  const { telegram, max, vk, whatsapp } = settings;
  return [
    telegram && (await import('./telegram/telegram')).createTelegram(telegram),
    max && (await import('./max/max')).createMax(max),
    vk && (await import('./vk/vk')).createVk(vk),
    whatsapp && (await import('./whatsapp/whatsapp')).createWhatsApp(whatsapp),
  ].filter((messenger) => messenger !== undefined);
}
