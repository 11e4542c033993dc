import * as z from 'zod/mini';
import { MAX_NAME_LENGTH } from '../../contract/limits';
import { text } from '../../contract/requests';

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 1_000;

export const credentials = z.object({
  name: text(MAX_NAME_LENGTH),
  password: text(MAX_PASSWORD_LENGTH),
});
