/** Normalising sorts a letter's marks, in quadratic time. No script needs more than these. */
export const withFewMarks = (text: string): string =>
  text.replace(/([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu, '$1');

/** The form in which a search compares text on both sides: lower case, and «ё» as «е». */
export const fold = (text: string): string =>
  withFewMarks(text).normalize('NFC').toLowerCase().replaceAll('ё', 'е');
