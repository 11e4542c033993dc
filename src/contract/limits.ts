/** Limits that both sides enforce. Lengths count UTF-16 code units, as `String.length` does. */
export const MAX_MESSAGE_LENGTH = 16_000;
export const MAX_NAME_LENGTH = 100;
export const MAX_NOTE_LENGTH = 4_000;
export const MAX_QUERY_LENGTH = 200;
export const MAX_PAGE_SIZE = 1_000;

export const MAX_GUIDE_ENTRIES = 5_000;
/** With these four, the largest entry fits a request's body even if every character is escaped. */
export const MAX_GUIDE_TEXT_LENGTH = 20_000;
export const MAX_ENTRY_ID_LENGTH = 100;
export const MAX_LABEL_LENGTH = 100;
export const MAX_TAGS = 20;

/** A limit as a refusal words it: «16 000». */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ' ');

export const MAX_IMAGE_MB = 20;

/** The app's page size. The server knows it too, to have the first page fetched early. */
export const PAGE_SIZE = 50;
