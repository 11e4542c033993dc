// What a name and a password may be: on the page, in the API and on the command line.
import { figure, MAX_NAME_LENGTH } from './limits';

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 1_000;

export const PASSWORD_RULE = `одной строкой длиной от ${MIN_PASSWORD_LENGTH} до ${figure(MAX_PASSWORD_LENGTH)} символов`;

export const isGoodPassword = (password: string): boolean =>
  password.length >= MIN_PASSWORD_LENGTH &&
  password.length <= MAX_PASSWORD_LENGTH &&
  !/[\r\n]/.test(password);

export const tidyName = (name: string): string => name.normalize('NFC').trim().replace(/ +/g, ' ');

export function isGoodName(typed: string): boolean {
  const name = tidyName(typed);
  return name !== '' && name.length <= MAX_NAME_LENGTH && !/\p{C}/u.test(name);
}
