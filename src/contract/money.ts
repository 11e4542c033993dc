export const roubles = (sum: number): string =>
  `${sum.toLocaleString('ru', { minimumFractionDigits: Number.isInteger(sum) ? 0 : 2 })} ₽`;

/** As typed: «1 500» and «349,90» are sums. Null for anything else, or for more than `most`. */
export function readSum(typed: string, most: number): number | null {
  const plain = typed.replace(/\s/g, '').replace(',', '.');
  return /^\d+(\.\d\d?)?$/.test(plain) && Number(plain) <= most ? Number(plain) : null;
}

export const typedOf = (sum: number | undefined): string => sum?.toString().replace('.', ',') ?? '';
