import type { GuideImportChoices } from '../../../../src/contract/guide-import';
import { readGuideFile } from '../../../../src/server/shop/guide/import/reading';
import { contentsOf } from '../../../../src/server/shop/imports/contents';
import * as word from '../../../support/server/word';

const { aWordFile, bold, heading, paragraph } = word;

async function read(source: Buffer | string, name = 'a.txt', choices: GuideImportChoices = {}) {
  const { found, needs } = await readGuideFile(
    await contentsOf(Buffer.from(source)),
    name,
    choices,
  );
  return {
    needs,
    entries: found.entries.map(({ section, title, text }) =>
      [section, title, text].filter(Boolean),
    ),
    skipped: found.skipped.map(({ row, text }) => [row, text]),
  };
}

const CARD = ['Можно картой?', 'Да, любой.'];
const NIGHT = ['Возите ночью?', 'Нет, до 21:00.'];
const DELIVERY = ['Доставка', 'Возим каждый день.'];
const PAYMENT = ['Оплата', 'Картой или наличными.'];
const both = (
  form: (pair: string[], number: number) => string,
  gap = '\n',
  pairs = [CARD, NIGHT],
) => pairs.map((pair, index) => form(pair, index + 1)).join(gap);

test.each([
  ['on alternate lines', both(([q, a]) => `${q}\n${a}`)],
  ['in blocks, from Windows', both(([q, a]) => `${q}\r\n${a}`, '\r\n\r\n')],
  ['all spaced out', both(([q, a]) => `${q}\n\n${a}`, '\n\n')],
  ['numbered', both(([q, a], number) => `${number}. ${q}\n${a}`)],
  ['numbered in Word', both(([q, a], number) => `${number}.\t${q}\n${a}`)],
  ['labelled', both(([q, a]) => `Вопрос: ${q}\nОтвет: ${a}`)],
  ['labelled on one line', both(([q, a]) => `Вопрос: ${q} Ответ: ${a}`)],
  ['labelled by letters', both(([q, a]) => `В: ${q}\nО: ${a}`)],
  ['run into their answers', both(([q, a]) => `${q} — ${a}`)],
  ['in Markdown', both(([q, a]) => `**${q}**\n${a}`, '\n---\n')],
  ['in pasted cells', both(([q, a]) => `${q}\t${a}`)],
  ['in numbered cells', both(([q, a], number) => `${number}\t${q}\t${a}`)],
  ['in cells, answer first', both(([q, a]) => `${a}\t${q}`)],
  ['under a header', `№;Ответ на вопрос;Текст вопроса\n${both(([q, a], n) => `${n};${a};${q}`)}`],
  ['as bold lines', aWordFile(both(([q, a]) => paragraph(bold(q!)) + paragraph(a!)))],
  [
    'bold but for the mark',
    aWordFile(both(([q, a]) => paragraph(bold(q!.slice(0, -1)), '?', word.lineBreak, a!))),
  ],
  ['bold, running on', aWordFile(both(([q, a]) => paragraph(bold(q!), ` ${a}`)))],
  ['in a Word list', aWordFile(both(([q, a]) => word.numbered(q!) + paragraph(a!)))],
  ['in a Word table', aWordFile(word.table(['Вопрос', 'Ответ'], CARD, NIGHT))],
])('reads questions %s', async (_, source) => {
  expect(await read(source)).toEqual({ needs: null, entries: [CARD, NIGHT], skipped: [] });
});

const topics = (form: (pair: string[]) => string, gap = '\n') =>
  both(form, gap, [DELIVERY, PAYMENT]);

test.each([
  ['short lines', topics(([h, t]) => `${h}\n${t}`)],
  ['short lines with colons', topics(([h, t]) => `${h}:\n${t}`, '\n\n')],
  ['Markdown', topics(([h, t]) => `## ${h}\n\n${t}`, '\n\n')],
  ['styles', aWordFile(topics(([h, t]) => heading(1, h!) + paragraph(t!)))],
  ['bold lines', aWordFile(topics(([h, t]) => paragraph(bold(h!), ':') + paragraph(t!)))],
  ['plain lines in Word', aWordFile(topics(([h, t]) => paragraph(h!) + paragraph(t!)))],
])('takes %s for headings', async (_, source) => {
  expect(await read(source)).toEqual({ needs: null, entries: [DELIVERY, PAYMENT], skipped: [] });
});

test('keeps a list, a price and a closing question within their entry', async () => {
  const text = 'Способы:\nКартой\nНаличными\nКурьер 350 руб\nВам так удобно?';
  const { entries } = await read(`Оплата\n${text}\n\n${NIGHT.join('\n')}`);
  expect(entries.map((entry) => entry.slice(-2))).toEqual([['Оплата', text], NIGHT]);
});

test.each([
  ['АДРЕС\nУлица Ленина, 5\n\nОПЛАТА\nКартой', 'АДРЕС', 'ОПЛАТА'],
  ['Адрес\n\nУлица Ленина, 5\n\nОплата\n\nКартой', 'Адрес', 'Оплата'],
  ['Где вы? 🙂\nУлица Ленина, 5\nКак платить??\nКартой', 'Где вы? 🙂', 'Как платить??'],
])('a short answer is no heading in %j', async (text, first, second) => {
  expect((await read(text)).entries).toEqual([
    [first, 'Улица Ленина, 5'],
    [second, 'Картой'],
  ]);
});

test('reads a whole document, and names all that it leaves out', async () => {
  const file = aWordFile(
    paragraph('Обновлено в марте.'),
    heading(1, 'Доставка'),
    heading(2, 'Цены'),
    paragraph(word.run('Было 300. ', '<w:strike/>'), 'Зависят от района:', word.picture),
    word.table(['Центр', '350'], ['Пригород', '700']),
    paragraph(bold('В праздники цены могут быть выше.')),
    paragraph(bold(NIGHT[0]!)),
    paragraph(NIGHT[1]!),
    heading(1, 'Уход'),
    word.numbered('Подрежьте стебли'),
    word.numbered('Смените воду'),
    word.bulleted('Вянут?'),
    heading(1, 'Возврат'),
  );
  expect(await read(file)).toEqual({
    needs: null,
    entries: [
      [
        'Доставка',
        'Цены',
        'Зависят от района:\nЦентр — 350\nПригород — 700\nВ праздники цены могут быть выше.',
      ],
      ['Цены', ...NIGHT],
      ['Уход', '1. Подрежьте стебли\n2. Смените воду\n• Вянут?'],
    ],
    skipped: [
      [1, 'Обновлено в марте.'],
      [14, 'Возврат'],
      [4, 'Было 300. '],
      [4, 'Рисунок'],
    ],
  });
});

test('takes a table’s group rows for sections, and names the rows that give nothing', async () => {
  const rows = ['Частые вопросы;', 'Вопрос;Ответ', 'Оплата;', CARD.join(';'), 'А чеком?;', ';Да.'];
  expect(await read(rows.join('\n'), 'a.csv')).toEqual({
    needs: null,
    entries: [['Оплата', ...CARD]],
    skipped: [
      [1, 'Частые вопросы'],
      [5, 'А чеком?'],
      [6, 'Да.'],
    ],
  });
});

test('asks how to cut a text that has no headings', async () => {
  const text = 'Возим каждый день. Это недорого.\n\nПлатить можно картой.';
  expect(await read(text)).toMatchObject({
    needs: expect.stringMatching(/как его разделить/),
    entries: [
      ['Возим каждый день', 'Возим каждый день. Это недорого.'],
      ['Платить можно картой', 'Платить можно картой.'],
    ],
  });
  expect(await read(text, 'a.txt', { split: 'whole' })).toMatchObject({
    needs: null,
    entries: [['Возим каждый день', text]],
  });
});

test('asks about columns that neither a header nor questions explain', async () => {
  expect(await read(topics((pair) => pair.join('\t')))).toMatchObject({
    needs: expect.stringMatching(/в каком столбце/),
    entries: [DELIVERY, PAYMENT],
  });
});
