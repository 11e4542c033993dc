export const conflictsText = {
  title: {
    hours: 'Противоречие во времени работы.',
    price: 'Противоречие в ценах.',
    answer: 'На один вопрос два разных ответа.',
  },
  laterIsFollowed: 'Ассистент отвечает по первому: из двух правок действует более поздняя.',
  dataIsFollowed: 'Текст в Гиде расходится с данными магазина. Исправьте одно или другое.',
  setting: (title: string): string => `«${title}» в настройках`,
  catalogue: 'В товарах',
  editEntry: (title: string): string => `Редактировать «${title}»`,
  dismiss: 'Это не ошибка',
  more: (count: number): string =>
    `Ещё противоречий: ${count}. Они появятся здесь, когда вы разберёте эти.`,
  oldFigures: 'Прежняя цифра осталась в других местах.',
  oldFiguresHint: 'Проверьте, не нужно ли исправить и их.',
  keepOldFigures: 'Оставить как есть',
};
