import type { Overview } from '../../model/analytics';

/** The specification's fixed figures, for when no server counts real ones. */
export const SAMPLE_OVERVIEW: Overview = {
  totalChats: 124,
  activeChats: 32,
  messagesToday: 78,
  weekdays: [
    { name: 'Пн', chats: 4 },
    { name: 'Вт', chats: 7 },
    { name: 'Ср', chats: 5 },
    { name: 'Чт', chats: 8 },
    { name: 'Пт', chats: 12 },
    { name: 'Сб', chats: 3 },
    { name: 'Вс', chats: 2 },
  ],
};
