import { blankOut, type Fact } from './fact';

// Any Latin ending counts as a domain: a list of real ones would let a new one past the guard.
// Cyrillic endings are listed, or «ул.Садовая» would be a link.
const ENDING = 'xn--[a-z\\d-]+|[a-z]{2,}|рф|рус?|ком|орг|сайт|онлайн|москва|дети|бел|укр|қаз|срб';
const TAIL = '[^\\s<>«»"“”]';
const LINK = new RegExp(
  `(?<![\\p{L}\\d_.+-])(?:[a-z]{2,10}://${TAIL}+|@[a-z]\\w{2,}|` +
    `(?:[\\p{L}\\d_.+-]{1,64}@)?(?:(?:[\\p{L}\\d_-]{1,63}\\.+){1,8}(?:${ENDING})|\\d{1,3}(?:\\.\\d{1,3}){3})` +
    `(?![\\p{L}\\d])(?::\\d+)?(?:[/?#]${TAIL}*)?)`,
  'giu',
);

const PHONE = new RegExp(
  '(?<![\\d+])(?:' +
    '(?:(?:\\+7|[78])[ -]?)?\\(?\\d{3}\\)?[ -]?\\d{3}[ -]?\\d{2}[ -]?\\d{2}|' +
    '(?:\\+\\d|8(?= ?\\())(?:[ ()-]{0,2}\\d){8,14}|' +
    '\\d{1,3}-\\d{2}-\\d{2}(?!-\\d)' +
    ')(?!\\d)',
  'g',
);

function link({ 0: found, index }: RegExpExecArray): Fact {
  const written = found.replace(/[.,;:!?)\]']{1,10}$/, '');
  const value = written
    .replace(/^(https?:\/\/)?(www\.)?/i, '')
    .replace(/^[^/?#]+/, (host) => host.toLowerCase())
    .replace(/\/$/, '');
  return { kind: 'link', value, start: index, end: index + written.length };
}

function phone({ 0: written, index }: RegExpExecArray): Fact {
  const value = written.replace(/\D/g, '').replace(/^[78](?=\d{10}$)/, '');
  return { kind: 'phone', value, start: index, end: index + written.length };
}

/** Links, e-mail addresses, messenger handles and phones. */
export function findContacts(text: string): Fact[] {
  const links = [...text.matchAll(LINK)].map(link);
  const rest = blankOut(text, links).replace(/\p{Pd}/gu, (dash) => '-'.repeat(dash.length));
  return [...links, ...[...rest.matchAll(PHONE)].map(phone)];
}
