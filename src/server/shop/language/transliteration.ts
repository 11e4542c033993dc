const pairs = `shch:щ sch:щ zh:ж kh:х ch:ч sh:ш yo:е jo:е yu:ю ju:ю ya:я ja:я ph:ф ck:к a:а b:б c:ц d:д
  e:е f:ф g:г h:х i:и j:й k:к l:л m:м n:н o:о p:п q:к r:р s:с t:т u:у v:в w:в x:кс y:ы z:з ':ь`;

const letters = new Map(
  pairs.split(/\s+/).map((pair) => [pair.replace(/:.*/, ''), pair.replace(/.*:/, '')]),
);
const spelling = new RegExp([...letters.keys()].join('|'), 'g');

/** Reads lower-case Russian written in Latin letters. Soft signs are left to typo repair. */
export const fromTransliteration = (text: string): string =>
  text
    .replace(/(?<=[aeiouy])y(?![aou])/g, 'j')
    .replace(/(?<=[aoy])i\b/g, 'j')
    .replace(/ts(?!ya|ja|k|t|v)/g, 'c')
    .replace(spelling, (latin) => letters.get(latin) ?? latin);
