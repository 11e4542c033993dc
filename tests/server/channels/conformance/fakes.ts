import { startFakeMax } from '../../../support/messengers/fake-max';
import type { Content, FakeMessenger } from '../../../support/messengers/fake-messenger';
import { startFakeTelegram } from '../../../support/messengers/fake-telegram';
import { startFakeVk } from '../../../support/messengers/fake-vk';
import { startFakeWhatsApp } from '../../../support/messengers/fake-whatsapp';

/** What is expected of each messenger, stated here apart from its adapter. */
export interface Subject {
  title: string;
  start(): Promise<FakeMessenger>;
  lacks: Content['kind'][];
  textLength: number;
  /** Whether a send made twice arrives once. */
  deduplicates?: boolean;
  /** Whether it tells a poller that there is another. */
  reportsRival?: boolean;
}

export const telegram: Subject = {
  title: 'Telegram',
  start: startFakeTelegram,
  lacks: [],
  textLength: 4_096,
  reportsRival: true,
};
export const max: Subject = { title: 'MAX', start: startFakeMax, lacks: [], textLength: 4_000 };
export const vk: Subject = {
  title: 'VK',
  start: startFakeVk,
  lacks: ['contact'],
  textLength: 4_096,
  deduplicates: true,
};
export const whatsApp: Subject = {
  title: 'WhatsApp',
  start: startFakeWhatsApp,
  lacks: [],
  textLength: 4_096,
};
const maxByWebhook: Subject = {
  ...max,
  title: 'MAX by webhook',
  start: () => startFakeMax({ webhook: true }),
};

export const subjects = [telegram, max, maxByWebhook, vk, whatsApp];
