import fc from 'fast-check';
import {
  askCatalogue,
  type GoodsSubject,
} from '../../../../src/server/assistant/catalogue/ask-catalogue';
import { catalogueOf } from '../../../../src/server/assistant/catalogue/catalogue';
import { readGoods } from '../../../../src/server/assistant/catalogue/goods';
import { aProduct, catalogue, PRODUCTS } from './shop';

/** The lines of the last of some turns, which are parted by « / ». */
function linesOf(turns: string): string {
  let subject: GoodsSubject | null = null;
  let written = '';
  for (const text of turns.split(' / ')) {
    const { lines }: ReturnType<typeof readGoods> = readGoods(catalogue, text, subject, []);
    subject = lines.at(-1)?.subject ?? subject;
    written = lines
      .map(
        ({ products, quantity }) => `${products.map(({ id }) => id).join('|')}×${quantity ?? '?'}`,
      )
      .join(' ');
  }
  return written;
}

test.each([
  ['букет нежность М и коробочку рафаэлло', 'softM×? sweets×?'],
  ['двадцать пять жёлтых тюльпанов', 'tulip×25'],
  ['60 красных роз 50 см', 'red50×60'],
  ['пяток лилий, пару свечей', 'lily×5 candle×2'],
  ['лилий пять свеча одна', 'lily×5 candle×1'],
  ['один чай две лилии', 'tea×1 lily×2'],
  ['эустому с лилией', 'eustoma×? lily×?'],
  ['розы, белые, 60 см, 7 шт', 'white60×7'],
  ['розы 50 см 5 белых и 3 красных', 'white50×5 red50×3'],
  ['5 кремовых и 3 розовых розы', 'bush×5 pink×3'],
  ['2 чехла на айфон 12', 'case12×2'],
  ['полкило чая и торт 2,5 кг', 'tea×5 cake×2.5'],
  ['белые розы', 'white50|white60×?'],
  ['букет до 3000', 'softS×?'],
  ['15', '×15'],
  ['розы / белые / 60', 'white60×?'],
  ['розы / белые / 15', 'white50|white60×15'],
  ['роза белая 60 / 50', 'white60×50'],
  ['роза белая 60 / давайте по 50 см', 'white50×?'],
  ['лилии / ой нет давайте 9 штук', 'lily×9'],
  ['букет нежность / большой', 'softL×?'],
  ['роза красная 60 / больше ничего, спасибо большое', ''],
  ['роза красная 60 / на 12', ''],
])('reads «%s» as %s', (turns, lines) => {
  expect(linesOf(turns)).toBe(lines);
});

test('tells goods that are named from those that lean on the subject', () => {
  const [roses] = readGoods(catalogue, 'розы', null, []).lines;
  const [white] = readGoods(catalogue, 'белые', roses!.subject, []).lines;
  expect([roses!.isNew, white!.isNew]).toEqual([true, false]);
});

test('orders nothing in place of what the catalogue lacks, and names it', () => {
  const { lines, unknown } = readGoods(catalogue, '2 луковицы тюльпанов и 3 лилии', null, []);
  expect(lines.map(({ products }) => products)).toEqual([[catalogue.byId('lily')]]);
  expect(unknown).toEqual(['луковицы']);
});

test.each(PRODUCTS.map(({ name, id }) => [name, id]))('takes «%s» by its own name', (name, id) => {
  expect(linesOf(name)).toBe(`${id}×?`);
});

test('reads any text against any names, and finds only the catalogue’s products', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 4 }),
    fc.constantFrom(
      ...'роза для без и а , . 0 1,5 1e9 5-9 кг шт до тысяч iphone побольше самый __proto__'.split(
        ' ',
      ),
    ),
  );
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(' '));
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { maxLength: 4 }), text, (rows, message) => {
      const products = rows.map(([name, label], at) =>
        aProduct({ id: String(at), name, unit: label, category: label, description: label }),
      );
      const shop = catalogueOf(products);
      const subject = { productIds: ['0'] };
      const found = [
        ...readGoods(shop, message, subject, []).lines.flatMap((line) => line.products),
        ...(askCatalogue(shop, message, subject, [])?.products ?? []),
      ];
      expect(products).toEqual(expect.arrayContaining(found));
    }),
    { seed: 15, numRuns: 300 },
  );
});
