import { DateTime } from 'luxon';
import type { Asks } from '../../../src/contract/message';
import { askSettings } from '../../../src/server/assistant/details/ask-settings';
import { readDetails } from '../../../src/server/assistant/details/read-details';
import { NOW } from '../../bench/assistant/local-shop';
import { SETTINGS } from './dialogue/florist';

const timezone = 'Europe/Moscow';
const now = DateTime.fromMillis(NOW, { zone: timezone });

function read(text: string, asked: Asks | null = null) {
  const details: Record<string, unknown> = { ...readDetails(text, { now, asked }) };
  delete details.rest;
  return details;
}

test.each<[string, object, Asks?]>([
  ['на завтра к трём', { day: '2026-10-15', from: '15:00' }],
  ['послезавтра с 14 до 16', { day: '2026-10-16', from: '14:00', to: '16:00' }],
  ['в субботу в половине первого', { day: '2026-10-17', from: '12:30' }],
  ['в среду в 7 вечера', { day: '2026-10-21', from: '19:00' }],
  ['25 января до 18', { day: '2027-01-25', to: '18:00' }],
  ['через два часа', { day: '2026-10-14', from: '14:00' }],
  ['15', { from: '15:00' }, 'when'],
  ['заберу сама', { method: 'pickup' }],
  ['доставка не нужна', { method: 'pickup' }],
  ['привезите на ул. 8 Марта, д. 12', { method: 'delivery', address: 'ул. 8 Марта, д. 12' }],
  ['Ленина 12/10 кв 4', { method: 'delivery', address: 'Ленина 12/10 кв 4' }, 'address'],
  ['8 (900) 555-62-09', { phone: '+79005556209' }],
  ['на открытке: «До завтра!»', { comment: 'на открытке: «До завтра!»' }],
])('«%s» tells %j', (...[text, details, asked]) => {
  expect(read(text, asked)).toEqual(details);
});

test.each([
  '15 роз 60 см',
  'букет до 3000',
  'сколько стоит доставка?',
  'завтра или послезавтра',
  'чехол для 12-го айфона',
  'торт «Пятница»',
  '8 900 555-62-0',
])('«%s» tells nothing for certain', (text) => {
  expect(read(text)).toEqual({});
});

describe('the settings', () => {
  const shop = { ...SETTINGS, timezone, specialDays: [] };
  const answer = (text: string, own = {}) => {
    const found = askSettings(text, { ...shop, ...own }, now, null);
    return found?.isWhole ? found.text.replaceAll('\u00a0', ' ') : null;
  };

  test.each([
    ['вы сейчас открыты?', 'Сейчас открыты, работаем до 21:00.'],
    ['до скольки завтра?', 'Завтра, 15 октября, работаем с 9:00 до 21:00.'],
    [
      'в воскресенье работаете?',
      'В воскресенье, 18 октября, не работаем. Откроемся в понедельник, 19 октября, в 9:00.',
    ],
    [
      'график работы',
      'Работаем по будням с 9:00 до 21:00, по субботам с 10:00 до 18:00. По воскресеньям не работаем.',
    ],
    ['доставка платная?', 'Доставка стоит 350 ₽, а при заказе от 5 000 ₽ — бесплатно.'],
  ])('answer «%s»', (text, reply) => {
    expect(answer(text)).toBe(reply);
  });

  test.each([
    'сколько стоит доставка за город?',
    'сколько идёт доставка?',
    'с юрлицами работаете?',
    'телефон не работает',
  ])('leave «%s» to the Guide', (text) => {
    expect(answer(text)).toBeNull();
  });

  test('say nothing that the owner has not set', () => {
    expect(answer('график работы', { hours: null })).toBeNull();
    expect(answer('доставка платная?', { delivery: null })).toBeNull();
  });
});
