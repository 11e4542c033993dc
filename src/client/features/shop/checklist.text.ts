import type { FirstSteps } from '../../../contract/shop';

export const checklistText = {
  hint: 'Пять шагов — и магазин сам отвечает покупателям.',
  hide: 'Скрыть',
  hideLabel: 'Скрыть первые шаги',
  done: 'Готово',
};

export const STEP_TEXTS: Record<keyof FirstSteps, { title: string; hint: string }> = {
  shop: {
    title: 'Укажите название и часы работы',
    hint: 'Ночью ассистент скажет, когда вы ответите.',
  },
  channel: { title: 'Подключите мессенджер', hint: 'Telegram, MAX, VK или WhatsApp.' },
  prices: {
    title: 'Загрузите прайс-лист',
    hint: 'Из Excel или вручную, в разделе «Товары».',
  },
  question: { title: 'Задайте пробный вопрос', hint: 'В Гиде, в поле «Проверить ассистента».' },
  staff: { title: 'Заведите пароль и добавьте сотрудников', hint: 'У каждого будет свой вход.' },
};
