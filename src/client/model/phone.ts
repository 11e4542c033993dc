/** A Russian number in its usual groups; any other as it is. */
export const spacedPhone = (number: string): string =>
  number.replace(/^\+?7(\d{3})(\d{3})(\d{2})(\d{2})$/, '+7 $1 $2-$3-$4');
