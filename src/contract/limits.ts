/** Limits that both sides enforce. Lengths count UTF-16 code units, as `String.length` does. */
export const MAX_MESSAGE_LENGTH = 16_000;
export const MAX_NAME_LENGTH = 100;
export const MAX_QUOTE_LENGTH = 500;
export const MAX_NOTE_LENGTH = 4_000;
export const MAX_QUERY_LENGTH = 200;
export const MAX_PAGE_SIZE = 1_000;
export const MAX_CLOSED_AT_ONCE = 500;
export const MAX_SNOOZE_DAYS = 366;

export const MAX_GUIDE_ENTRIES = 5_000;
/** With these four, the largest entry fits a request's body even if every character is escaped. */
export const MAX_GUIDE_TEXT_LENGTH = 20_000;
export const MAX_ENTRY_ID_LENGTH = 100;
export const MAX_LABEL_LENGTH = 100;
export const MAX_TAGS = 20;
/** The text that one import may add to the Guide or change there, which the server holds and hands to a worker. */
export const MAX_GUIDE_IMPORT_LENGTH = 2_000_000;

export const MAX_PRODUCTS = 20_000;
export const MAX_PRODUCT_NAME_LENGTH = 500;
/** Of an article, a unit or a category. */
export const MAX_PRODUCT_LABEL_LENGTH = 200;
export const MAX_DESCRIPTION_LENGTH = 4_000;
/** In roubles. */
export const MAX_PRICE = 1_000_000_000;
export const MAX_MARKUP_PERCENT = 1_000;

/** A limit as a refusal words it: «16 000». */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ' ');

/** Of a photo or a document. */
export const MAX_IMAGE_MB = 20;
export const MAX_FILES_A_MESSAGE = 10;
/** An imported file arrives the way a photo does. */
export const MAX_IMPORT_MB = MAX_IMAGE_MB;
export const MAX_UNPACKED_MB = 200;

/** The app's page size. The server knows it too, to have the first page fetched early. */
export const PAGE_SIZE = 50;
