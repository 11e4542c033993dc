// Latin names as Russians write them by ear: «айфон», «вискас», «рафаэлки».

/** Latin letters, and the ways that they come out. `_` is silence. */
const SOUNDS = `a:а,е,э,ей,эй,о,я b:б c:к,с,ц,ч d:д,т e:е,э,и,а,ь f:ф g:г,дж,ж h:х,г,_ i:и,ай,е,ы,й,ь
  j:дж,ж,й,х,дз k:к l:л m:м n:н o:о,а,оу,у p:п q:к r:р s:с,з,ш t:т u:у,ю,а,в v:в,ф w:в,у x:кс,с,кз,икс,х
  y:и,й,ай,ы z:з,ц,с ai:ей,эй,е,э ay:ей,эй au:о ea:и,е ee:и ei:ай,я eu:е,ой ey:и ia:я ie:и,е,ай io:е oo:у,о oa:о,оу
  ou:у,а,ау ow:оу,ау,о ew:ью,ю ue:ю,у ui:и,у ya:я yo:е,йо yu:ю ja:я ju:ю ch:ч,ш,х,к sh:ш sch:ш ph:ф th:т,с,з,ф
  ck:к zh:ж kh:х ts:ц tz:ц tch:ч qu:к ng:н gh:_ tion:шн,шен ture:чер,чур ir:е ur:е`;

const PAIRS = SOUNDS.split(/\s+/).flatMap((item) => {
  const [latin, russian] = item.split(':') as [string, string];
  return russian.split(',').map((sound) => [latin, sound.replace('_', '')] as const);
});

const WITH_MUTE_E = [...PAIRS, ['e', ''] as const];

const LETTER_NAMES =
  'эй би си ди и эф джи эйч ай джей кей эл эм эн оу пи кю ар эс ти ю ви в икс уай зет'.split(' ');
const spelledOut = (latin: string): string =>
  latin.replace(/./g, (letter) => LETTER_NAMES[letter.charCodeAt(0) - 97] ?? letter);

const CASE_ENDING = /^(?:[аеиуыя]|о[вмй]|ами?|ах|(?:чик|ик|к)[аеиу]?|овск[а-я]{2,3})$/;
const SHORTEST_DECLINED = 4;

/** Doubled letters and soft signs are what people most often disagree on. */
const single = (word: string): string =>
  word.replace(/([^aeiou])\1/g, '$1').replace(/(?<=.)[ьъ](?![еюя])/g, '');

type Begins = (beginning: string) => boolean;

/** Spells both words a sound at a time, for as long as each still begins something. */
function spellings(
  fitsLatin: Begins,
  fitsRussian: Begins,
  isLatinKnown: boolean,
): (readonly [latin: string, russian: string])[] {
  const reached = new Map<string, readonly [string, string]>([[' ', ['', '']]]);
  for (const [latin, russian] of reached.values()) {
    const steps = latin.length > 1 ? WITH_MUTE_E : PAIRS;
    for (const [letters, sound] of steps) {
      const fits = isLatinKnown
        ? fitsLatin(latin + letters) && fitsRussian(russian + sound)
        : fitsRussian(russian + sound) && fitsLatin(latin + letters);
      if (fits)
        reached.set(`${latin}${letters} ${russian}${sound}`, [latin + letters, russian + sound]);
    }
  }
  return [...reached.values()];
}

function beginsAny(sorted: readonly string[]): Begins {
  return (beginning) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle]! < beginning) low = middle + 1;
      else high = middle;
    }
    return sorted[low]?.startsWith(beginning) ?? false;
  };
}

/** Finds those of some words that are a typed one in the other alphabet. */
export function createTranscriber(words: readonly string[]): (typed: string) => string[] {
  const known = new Map<string, string[]>();
  const add = (key: string, word: string): unknown =>
    known.set(key, [...(known.get(key) ?? []), word]);
  for (const word of words) {
    add(single(word), word);
    if (/^[a-z]{1,4}$/.test(word)) add(`=${spelledOut(word)}`, word);
  }
  const beginsKnown = beginsAny([...known.keys()].sort());
  const find = (keys: string[]): string[] => [
    ...new Set(keys.flatMap((key) => known.get(key) ?? [])),
  ];

  return (written) => {
    const typed = single(written);
    const beginsTyped: Begins = (beginning) => typed.startsWith(beginning);
    if (/^[a-z]/.test(typed)) {
      return find(
        spellings(beginsTyped, beginsKnown, true).flatMap(([latin, russian]) =>
          latin === typed ? russian : [],
        ),
      );
    }
    const heard = spellings(beginsKnown, beginsTyped, false).flatMap(([latin, { length }]) => {
      if (length < SHORTEST_DECLINED) return length === typed.length ? latin : [];
      // A case ending takes the place of a last vowel: «с нутеллой».
      const isWhole = length === typed.length || CASE_ENDING.test(typed.slice(length));
      return isWhole ? ['', 'a', 'o', 'i', 'y'].map((vowel) => latin + vowel) : [];
    });
    return find([...heard, `=${typed}`]);
  };
}

const SIZES: Record<string, string> = {
  с: 's',
  эс: 's',
  м: 'm',
  эм: 'm',
  л: 'l',
  эл: 'l',
  а: 'a',
  б: 'b',
  р: 'r',
};

/** «М», «эмка», «хл» as the Latin letters of a size or a model. */
export function lettersOf(word: string): string | undefined {
  const [, extra = '', letter = ''] =
    /^((?:х|икс){0,3})(э?[смл]|[абр])(?:(?<=э.)ь?(?:к[аиуе])?)?$/.exec(word) ?? [];
  const latin = SIZES[letter];
  return latin && extra.replace(/икс|х/g, 'x') + latin;
}
