import type { Colleague } from '../../../model/ports/live';

export const presenceText = (others: readonly Colleague[]): string =>
  `Также в этом чате: ${others.map(({ name }) => name ?? 'оператор в другом окне').join(', ')}`;
