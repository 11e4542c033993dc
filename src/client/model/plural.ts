/** A word as it stands after 1, after 2 and after 5. */
export type PluralForms = readonly [one: string, few: string, many: string];

const rules = new Intl.PluralRules('ru');

/** The form that agrees with `count`. A fraction takes the same one as 2: «1,5 дня». */
export function pluralForm(count: number, [one, few, many]: PluralForms): string {
  const category = rules.select(count);
  if (category === 'one') return one;
  return category === 'many' ? many : few;
}

export const formatCount = (count: number): string => count.toLocaleString('ru');

/** `plural(21, ['день', 'дня', 'дней'])` is «21 день». */
export const plural = (count: number, forms: PluralForms): string =>
  `${formatCount(count)} ${pluralForm(count, forms)}`;
