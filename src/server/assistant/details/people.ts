// The customer's phone and name, and the recipient's. There is no list of names: a word is one
// only because of where it stands.
import { dialableOf } from '../../../contract/phone';
import { PHONE } from '../facts/extract-facts';
import type { Span } from '../facts/fact';
import { FLAT } from './address';
import { agreed, END, isGrammar, isNaming, spanOf, START, type Reading } from './reading';

interface Phone extends Span {
  value: string;
  isRecipients: boolean;
}

const NUMBER = '(?:тел|телефон[ау]?|номер|т(?=[.:])|звоните|для связи|ватсап)';
const WHOSE = '(?:мой|наш|ее|его|контактный)';
const LABEL = new RegExp(
  `${START}(?:${WHOSE} )?(?:${NUMBER}[ .:-]{0,3}){1,2}(?:мой )?$|${START}${WHOSE} $`,
);
/** «номер мамы». */
const OWNER = new RegExp(`${START}${NUMBER} ([а-я]+[аяыи])[ :-]{1,3}$`);
const RECIPIENT = `${START}(?:получател[а-я]+|получит|примет|встретит|вручить)${END}`;
const OF_RECIPIENT = new RegExp(
  `${RECIPIENT}(?:(?!мо[йи] |заказчик)[^\\d•!?\\n]){0,40}$|${START}(?:ее|его) (?:${NUMBER}[ .:-]{0,3}){0,2}$`,
);
/** The 8 of «кв 8 900 555 12 34» is the flat. */
const TAKES_NUMBER = new RegExp(`${START}(?:${FLAT}|д|дом?|[вк])\\.? $`);

function findPhones(reading: Reading): (Span & { value: string })[] {
  const pattern = reading.asked === 'phone' ? /\+?\(?\d(?:[ ().-]{0,2}\d){9,14}/g : PHONE;
  const read = (match: RegExpExecArray) => {
    const span = spanOf(match);
    const before = reading.before(span);
    if (/^[78] 9/.test(match[0]) && TAKES_NUMBER.test(before)) span.start += 2;
    const value = dialableOf(reading.quote(span));
    // Ten bare digits may be an article.
    const isPlain =
      /^[+(789]/.test(match[0]) && !/(?:арт[а-я]*|код|инн|заказа?)[ .:№]*$/.test(before);
    return value && (isPlain || reading.asked === 'phone' || LABEL.test(before))
      ? [{ ...span, value }]
      : [];
  };
  const phones = reading.find(PHONE).flatMap(read);
  return phones.length > 0 ? phones : reading.find(pattern).flatMap(read);
}

/** Cuts out the phones, with the words that introduce them. */
export function takePhones(reading: Reading): Phone[] {
  const phones = findPhones(reading).map((phone) => {
    const before = reading.before(phone);
    const [label = '', owner = ''] = OWNER.exec(before) ?? [];
    // «Телефон Ирина 8900…» is signed, and «номер телефона» has no owner.
    const isSigned =
      /[ая]$/.test(owner) && reading.isCapital(phone.start - label.length + label.indexOf(' ') + 1);
    const isOwned = owner !== '' && isNaming(owner) && !isSigned && !LABEL.test(before);
    const isRecipients =
      isOwned ||
      OF_RECIPIENT.test(before) ||
      /^[ (-]{1,3}получател[ья]\)?(?:$|[,.])/.test(reading.after(phone));
    return { ...reading.widen(phone, isOwned ? OWNER : LABEL), isRecipients };
  });
  return reading.take(phones);
}

const NAME = '[a-zа-я]{2,20}(?:-[а-я]{2,20})?';
const NAMES = `${NAME}(?: ${NAME}){0,2}`;
const INTRODUCED = new RegExp(
  `${START}(?:меня зовут|зовут меня|(?<=^|[,.•] )зовут|(?:мое|на) имя|(?<=^|[,.•] )имя|заказчик)[ :-]{1,3}(${NAMES})`,
  'g',
);
const OPENING = new RegExp(`(?<=^|[,.!] )(?:это|я) (${NAMES})(?=$|[,.!]| •)`, 'g');
const NAMED_RECIPIENT = new RegExp(`${RECIPIENT}(?:[ :-]{1,3}(?:зовут )?(${NAMES}))?`, 'g');
const BEFORE_PHONE = new RegExp(`(?<=^|[,.!•\\n] ?)${NAMES}(?=[ ,.:(\\n-]{1,3}$)`);
const AFTER_PHONE = new RegExp(`(?<=^[ ,.(\\n-]{1,3})${NAMES}(?= ?(?:$|[^a-zа-я\\d ?]))`);

/** No name ends as plurals, objects, adverbs and verbs do, but a capital letter vouches for «Нелли». */
const mayBeName = (word: string, isCapital: boolean): boolean =>
  !isGrammar(word) &&
  !(isCapital ? /(?:[ыую]|те|ть|ые)$/ : /(?:[ыиуюое]|ть|[ыо]й|ая|[аиы][мх]и?(?<!им))$/).test(word);

/** The name that these words begin with. It goes on over capitals. */
function nameIn(reading: Reading, words: string, start: number): Span | null {
  let end = start - 1;
  for (const word of words.split(' ')) {
    const isCapital = reading.isCapital(end + 1);
    if (!mayBeName(word, isCapital) || (end >= start && !isCapital)) break;
    end += word.length + 1;
  }
  return end > start ? { start, end } : null;
}

/** A name that has nothing but the phone for company. */
function nameBeside(reading: Reading, phone: Span): Span | null {
  const before = reading.before(phone);
  const sides: [RegExpExecArray | null, number][] = [
    [AFTER_PHONE.exec(reading.after(phone)), phone.end],
    [BEFORE_PHONE.exec(before), phone.start - before.length],
  ];
  for (const [match, offset] of sides) {
    const name = match && nameIn(reading, match[0], offset + match.index);
    if (name && name.end - name.start === match[0].length) return name;
  }
  return null;
}

/** Cuts out each match of a pattern that ends in a name, and gives the names. */
function takeNames(reading: Reading, pattern: RegExp, accepts?: (name: Span) => boolean): string[] {
  const found = reading.find(pattern).flatMap((match) => {
    const { start, end } = spanOf(match);
    const words = match[1] ?? match[0];
    const name = nameIn(reading, words, end - words.length);
    const isWhole = name?.end === end || pattern !== OPENING;
    return name && isWhole && (accepts?.(name) ?? true) ? [{ start, end: name.end, name }] : [];
  });
  reading.cut(found);
  return found.map(({ name }) => reading.quote(name));
}

export interface People {
  phone?: string;
  name?: string;
  recipient?: string;
}

/** To be called last, since a name is told from goods by having nothing unread beside it. */
export function readPeople(reading: Reading, phones: readonly Phone[]): People {
  const { asked } = reading;
  const beside = (phone: Span | undefined): string | undefined => {
    const name = phone && asked !== 'item' && nameBeside(reading, phone);
    if (!name) return undefined;
    reading.cut([name]);
    return reading.quote(name);
  };
  const own = phones.filter(({ isRecipients }) => !isRecipients);
  const theirs = phones.find(({ isRecipients }) => isRecipients);

  const [named] = takeNames(
    reading,
    NAMED_RECIPIENT,
    ({ start }) => !new RegExp(`^${RECIPIENT}`).test(reading.unread.slice(start, start + 20)),
  );
  if (theirs) reading.cut(reading.find(new RegExp(`(?:${NUMBER} )?${RECIPIENT}`, 'g')).map(spanOf));
  const recipient = [named ?? beside(theirs), theirs?.value].filter(Boolean).join(', ');

  const isSigned = ({ start }: Span) =>
    (asked === null || asked === 'phone') && reading.isCapital(start);
  const name =
    agreed(takeNames(reading, INTRODUCED)) ??
    agreed(takeNames(reading, OPENING, isSigned)) ??
    beside(own[0]);
  return { phone: agreed(own.map(({ value }) => value)), name, recipient: recipient || undefined };
}
