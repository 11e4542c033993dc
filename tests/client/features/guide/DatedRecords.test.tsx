import { screen } from '@testing-library/react';
import { DateTime } from 'luxon';
import { quickReplies } from '../../../../src/client/features/guide/citations/quick-replies';
import {
  quoteRecord,
  validityOf,
} from '../../../../src/client/features/guide/knowledge/dated-records';
import { aChat, aMessage, aPage } from '../../../support/client/builders';
import { meanwhile, renderApp } from '../../../support/dom/render-app';

const stored = { position: null, version: 1, isSample: false };
const aRecord = (id: string, from = '', to = from) => ({
  ...stored,
  id,
  title: id,
  content: '700 ₽',
  tags: [],
  dates: { from, to },
});

test.each([
  ['2026-03-06T23:59:59', 'future'],
  ['2026-03-07T00:00', 'inForce'],
  ['2026-03-08T23:59:59', 'inForce'],
  ['2026-03-09T00:00', 'expired'],
])('at %s a record for 7–8 March is %s', (now, validity) => {
  expect(validityOf({ from: '2026-03-07', to: '2026-03-08' }, DateTime.fromISO(now))).toBe(
    validity,
  );
});

test.each([
  ['', '', '700 ₽', ''],
  ['2026-03-07', '2026-03-08', '700 ₽', '7–8 марта: '],
  ['2026-12-31', '2027-01-02', 'Закрыто', '31 декабря — 2 января: '],
  ['2026-03-07', '2026-03-08', 'Доставка 7 - 8 Марта стоит 700 ₽', ''],
  ['2026-03-07', '2026-03-08', 'С 7 по 8 марта — 700 ₽', ''],
  ['2026-03-08', '2026-03-08', 'Доставка — 8 марта', ''],
  ['2026-03-08', '2026-03-08', 'Скидка до 18 марта', '8 марта: '],
  ['2026-03-08', '2026-03-08', 'Заказы за 1–8 марта', '8 марта: '],
])('from «%s» to «%s», «%s» is introduced by «%s»', (from, to, content, lead) => {
  expect(quoteRecord({ content, dates: { from, to } })).toBe(lead + content);
});

test('quick replies begin with what is in force, end with what will be, and omit the expired', () => {
  const records = [
    aRecord('Прошлая', '2026-02-14'),
    aRecord('Будущая', '2026-05-09'),
    aRecord('Обычная'),
    aRecord('Праздник', '2026-03-07', '2026-03-08'),
  ];
  const example = { ...stored, id: 'e', category: 'faq', query: 'Почём?', response: '300 ₽' };

  expect(quickReplies(records, [example], DateTime.fromISO('2026-03-08'))).toMatchObject([
    { title: 'Праздник (7–8 марта)', text: '7–8 марта: 700 ₽' },
    { title: 'Обычная', text: '700 ₽' },
    { title: 'Почём?', text: '300 ₽' },
    { title: 'Будущая (9 мая)', text: '9 мая: 700 ₽' },
  ]);
});

test.each([
  ['a draft', ['Вставить черновик']],
  ['a record from the panel', ['База знаний', 'Вставить в сообщение: Праздник']],
])('%s reaches the composer with its dates', async (_, buttons) => {
  const { user, server, socket } = renderApp('extended', '/?chat=a');
  const assistant = { pause: null, handoffReason: null, suggested: ['record-1'] };
  await meanwhile(() => server.list.resolve(aPage([aChat({ waitingSince: 1, assistant })])));
  await meanwhile(() => server.messages.resolve(aPage([aMessage()])));
  await screen.findByText('Черновик от ассистента');
  const put = { ...aRecord('Праздник', '2099-03-07', '2099-03-08'), id: 'record-1', version: 99 };
  await meanwhile(() => socket.push({ records: [{ put }] }));

  for (const name of buttons) await user.click(await screen.findByRole('button', { name }));
  expect(screen.getByRole('textbox', { name: 'Сообщение' })).toHaveValue('7–8 марта: 700 ₽');
});
