import { MAX_MARKUP_PERCENT, MAX_PRICE } from '../../../../contract/limits';
import type { BulkChange } from '../../../../contract/product-requests';
import { readSum } from '../../../../contract/money';

export type BulkAction = 'price' | 'inStock' | 'outOfStock' | 'delete';

export interface Repricing {
  way: 'raise' | 'lower' | 'set';
  /** As typed. */
  amount: string;
  isPercent: boolean;
  isRounded: boolean;
}

export const USUAL_REPRICING: Repricing = {
  way: 'raise',
  amount: '',
  isPercent: true,
  isRounded: true,
};

/** Typing «+10%» or «−50 ₽» moves the choices beside the field, so that the two never disagree. */
export function withAmount(repricing: Repricing, amount: string): Repricing {
  const typed = amount.trim();
  return {
    ...repricing,
    amount,
    ...(typed.startsWith('+') && { way: 'raise' }),
    ...(/^[-−]/.test(typed) && { way: 'lower' }),
    ...(/[%₽]$/.test(typed) && { isPercent: typed.endsWith('%') }),
  };
}

export const bareAmount = (amount: string): string => amount.trim().replace(/^[-−+]|[%₽]$/g, '');

/** Null while the amount is missing or makes no sense. */
export function changeOf(action: BulkAction, repricing: Repricing): BulkChange | null {
  if (action === 'delete') return { type: 'delete' };
  if (action !== 'price') return { type: 'stock', inStock: action === 'inStock' };

  const { way, amount, isPercent, isRounded } = repricing;
  const size = readSum(bareAmount(amount), MAX_PRICE);
  if (size === null) return null;
  if (way === 'set') return amount.includes('%') ? null : { type: 'set', price: size };
  const signed = way === 'lower' ? -size : size;
  if (!isPercent) return { type: 'add', sum: signed };
  if (signed <= -100 || signed > MAX_MARKUP_PERCENT) return null;
  return { type: 'percent', percent: signed, roundTo: isRounded ? 1 : undefined };
}
