const kinds = { setting: 'настройка магазина', record: 'запись', example: 'пример' };
type Kind = keyof typeof kinds;

export const replacedText = {
  kinds,
  label: 'Что заменяет в эти дни',
  hint: (chosen: number): string =>
    chosen > 0
      ? 'Вместо отмеченного ассистент отправит эту запись.'
      : 'Ничего не отмечено: запись дополнит обычные, но не заменит их.',
  loading: 'Ищем подходящее...',
  failed: 'Не удалось подобрать подходящее.',
  note: (kind: Kind, isSuggested: boolean): string =>
    isSuggested ? `${kinds[kind]}, похоже, подходит` : kinds[kind],
  another: 'Другая запись или пример',
  name: ({ title, kind }: { title: string; kind: Kind }): string =>
    kind === 'setting' ? `«${title}» из настроек` : `«${title}»`,
  onCard: (names: readonly string[]): string =>
    names.length > 0 ? `Заменяет: ${names.join(', ')}` : 'Ничего не заменяет',
};
