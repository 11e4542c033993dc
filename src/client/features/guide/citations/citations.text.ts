export const citationsText = {
  sources: (count: number): string => (count === 1 ? 'Источник:' : 'Источники:'),
  editSource: (title: string): string => `Редактировать источник «${title}»`,
  suggestion: 'Черновик от ассистента',
  insert: 'Вставить черновик',
};
