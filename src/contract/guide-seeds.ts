// The specification's seeds, in the order shown. The two statements of the opening hours
// disagree there, and are kept as given.

export const RECORD_SEEDS = [
  {
    title: 'Условия доставки',
    content:
      'Доставляем ежедневно с 9:00 до 21:00. Доставка по городу стоит 350 рублей, при заказе от 5000 рублей — бесплатно.',
    tags: ['Доставка'],
  },
  {
    title: 'Время работы',
    content:
      'Мы работаем с понедельника по пятницу с 9:00 до 21:00, в субботу и воскресенье — с 10:00 до 20:00.',
    tags: ['Время работы'],
  },
] as const;

export const EXAMPLE_SEEDS = [
  {
    category: 'faq',
    query: 'Какой у вас график работы?',
    response:
      'Мы работаем с понедельника по пятницу с 9:00 до 20:00, в субботу — с 10:00 до 18:00.',
  },
  {
    category: 'delivery',
    query: 'Сколько стоит доставка?',
    response: 'Доставка по городу стоит 350 рублей, при заказе от 5000 рублей — бесплатно.',
  },
] as const;
