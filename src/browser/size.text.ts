const UNITS = ['кБ', 'МБ', 'ГБ', 'ТБ'];

export function sizeText(bytes: number): string {
  const power = UNITS.findLastIndex((_, index) => bytes >= 1024 ** (index + 1));
  if (power < 1) return `${Math.ceil(bytes / 1024)} кБ`;
  const amount = bytes / 1024 ** (power + 1);
  return `${amount.toLocaleString('ru', { maximumFractionDigits: 1 })} ${UNITS[power]}`;
}
