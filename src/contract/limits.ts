/** Limits that both sides enforce. Lengths count UTF-16 code units, as `String.length` does. */
export const MAX_MESSAGE_LENGTH = 16_000;
export const MAX_NAME_LENGTH = 100;
export const MAX_QUERY_LENGTH = 200;
export const MAX_PAGE_SIZE = 1_000;
