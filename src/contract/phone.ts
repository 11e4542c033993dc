/** Five digits or more, with anything around them: «8 (900) 123-45-67, доб. 2». */
export const isPhoneOrEmpty = (text: string): boolean =>
  text.trim() === '' || text.replace(/\D/g, '').length >= 5;

/** A number that can be dialled, as E.164: «8 (900) 123-45-67» is +79001234567. Otherwise null. */
export function dialableOf(typed: string): string | null {
  const plain = typed.replace(/[\s().\p{Pd}\p{Cf}]/gu, '');
  // No code begins with 89, so «8 900 123-45-6» lacks a digit.
  const russian = /^(?:\+?7|8)?((?!89)[3-9]\d{9})$/.exec(plain);
  if (russian) return `+7${russian[1]}`;
  return /^\+(?![07]|89)\d{8,15}$/.test(plain) ? plain : null;
}

/** A Russian number in its usual groups; any other as it is. */
export const spacedPhone = (number: string): string =>
  number.replace(/^\+?7(\d{3})(\d{3})(\d{2})(\d{2})$/, '+7 $1 $2-$3-$4');
