/** The form in which a search compares text on both sides: lower case, and «ё» as «е». */
export const fold = (text: string): string =>
  text.normalize('NFC').toLowerCase().replaceAll('ё', 'е');
