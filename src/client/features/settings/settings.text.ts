import type { Section } from '../../model/route';

export const settingsText = {
  title: 'Настройки',
  sections: 'Разделы настроек',
  loading: 'Загрузка настроек...',
  failed: 'Не удалось загрузить настройки',
  signOut: 'Выйти',
  edit: 'Изменить',
  close: 'Закрыть',
  locked: 'Задано в файле .env или в окружении сервера',
};

export const SECTION_TITLES: Record<Section, string> = {
  shop: 'Магазин',
  channels: 'Каналы',
  site: 'Чат на сайте',
  assistant: 'Ассистент',
  staff: 'Сотрудники',
  data: 'Данные',
};

export const timeText = (time: string, timeZone: string): string =>
  new Date(time).toLocaleString('ru', { dateStyle: 'long', timeStyle: 'short', timeZone });
