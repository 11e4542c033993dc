import { examplesMatching } from '../../../../src/client/features/guide/matching';

const finds = (query: string, text: string, isForgiving = true) => {
  const example = { id: '', position: 0, version: 0, isSample: false, category: '', query: '' };
  return examplesMatching([{ ...example, response: text }], { query, isForgiving }).length > 0;
};

test.each([
  ['доставку', 'Доставка по городу'],
  ['ljcnfdrf', 'Стоимость доставки'],
  [',ertns', 'Уход за букетом'],
  ['белых тюльпанов?', 'Белые тюльпаны'],
  ['подарка', 'Подарок'],
  ['открыток', 'Открытка'],
  ['чаю', 'Зелёный чай'],
])('«%s» finds «%s», in Extended only', (query, text) => {
  expect([finds(query, text), finds(query, text, false)]).toEqual([true, false]);
});

test.each([
  ['розы', 'В мороз не возим'],
  ['чаю', 'Часы работы'],
  ['доставку (', 'Доставка'],
])('«%s» does not find «%s»', (query, text) => expect(finds(query, text)).toBe(false));
