import type { Analytics } from '../../../src/client/model/analytics';

export const NO_WAITS = { count: 0, medianSeconds: null, p90Seconds: null };
const NOTHING = { count: 0, revenue: 0 };

export const someFigures = (fields: Partial<Analytics> = {}): Analytics => ({
  days: 7,
  totalChats: 40,
  activeChats: 9,
  messagesToday: 15,
  weekdays: ['Пн', 'Вт', 'Ср', 'Чт', 'Пт', 'Сб', 'Вс'].map((name, chats) => ({ name, chats })),
  hours: Array.from({ length: 24 }, (_, hour) => ({ hour, messages: hour === 18 ? 21 : 1 })),
  firstReply: { count: 21, medianSeconds: 240, p90Seconds: 3900 },
  replyTime: {
    people: { count: 21, medianSeconds: 240, p90Seconds: 3900 },
    assistant: NO_WAITS,
    outsideHours: 0,
    hasHours: true,
  },
  waiting: { ...NO_WAITS, longestSeconds: null },
  operators: [],
  orders: {
    ...NOTHING,
    assistant: NOTHING,
    cancelled: NOTHING,
    samples: 0,
    days: [],
    channels: [],
  },
  assistant: { answeredAlone: 0, handoffs: [] },
  hasSamples: false,
  ...fields,
});
