import type { Colleague } from '../../../model/ports/shop';

export function presenceText(others: readonly Colleague[]): string {
  const names = others.flatMap(({ name }) => name ?? []);
  const unnamed = others.length - names.length;
  if (unnamed > 0) names.push(unnamed > 1 ? 'операторы в других окнах' : 'оператор в другом окне');
  return `Также в этом чате: ${names.join(', ')}`;
}
