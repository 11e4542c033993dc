/** Those that the app offers for an example. An import or a script may give any other, by name. */
export const CATEGORIES = [
  { id: 'faq', name: 'Частые вопросы' },
  { id: 'delivery', name: 'Доставка' },
  { id: 'payment', name: 'Оплата' },
  { id: 'products', name: 'Товары' },
];

export const categoryName = (id: string): string =>
  CATEGORIES.find((category) => category.id === id)?.name ?? id;
