import {
  deliveryForm,
  specialDaysForm,
} from '../../../../src/client/features/settings/shop/shop-forms';
import { weekRows } from '../../../../src/client/features/settings/shop/shop.text';
import { byWeekday } from '../../../../src/contract/shop-settings';
import { aWholeShop, noReply } from '../../../support/client/builders';
import { startApp } from '../../../support/client/start-app';

async function until(isSo) {
  while (!isSo()) await new Promise(setImmediate);
}

async function inSettings() {
  const app = startApp('extended');
  const settings = () => app.context().settings.getSnapshot().context.settings;
  app.router.show('settings');
  await until(settings);
  await app.server.readSettings.resolve(aWholeShop({ name: 'Пион', version: 1 }));
  await app.server.readSession.all.at(-1).resolve({ required: false, operator: null });
  const shop = () => settings().getSnapshot().context.loaded.shop;
  const form = settings().getSnapshot().context.forms.name;
  const editor = () => form.getSnapshot().children.editor;
  const rename = (name) => {
    form.send({ type: 'form.edit', shop: shop() });
    editor().send({ type: 'draft.change', fields: { name } });
  };
  return { ...app, settings, shop, editor, rename };
}

it('is no screen without our server', () => {
  const { router, actor } = startApp('basic');
  router.show('settings');

  expect(actor.getSnapshot().value).toEqual({ signedIn: 'notFound' });
});

it('keeps a draft through another screen and a failed save', async () => {
  const { router, server, editor, rename } = await inSettings();
  rename('Роза');

  router.show('chats');
  router.show('settings', null, 'shop');
  editor().send({ type: 'draft.save' });
  await server.changeSettings.reject(noReply());

  expect(editor().getSnapshot().context.fields.name).toBe('Роза');
});

it("saves on top of a colleague's change to another field", async () => {
  const { server, shop, editor, rename } = await inSettings();
  const theirs = aWholeShop({ name: 'Пион', timezone: 'Asia/Omsk', version: 2 });
  rename('Роза');

  editor().send({ type: 'draft.save' });
  await server.changeSettings.resolve(null);
  await server.readSettings.resolve(theirs);
  await server.changeSettings.resolve({ ...theirs, name: 'Роза', version: 3 });

  expect(server.changeSettings.args()[1]).toEqual([{ name: 'Роза', timezone: 'Asia/Omsk' }, 2]);
  expect([shop().name, editor()]).toEqual(['Роза', undefined]);
});

it("leaves the next operator nothing of the last one's", async () => {
  const { actor, settings, rename } = await inSettings();
  rename('Роза');
  const left = settings();

  actor.send({ type: 'session.ended' });

  expect([settings(), left.getSnapshot().status]).toEqual([null, 'stopped']);
});

test.each([
  ['1 500', { price: 1500 }],
  ['349,90', { price: 349.9 }],
  ['0', { price: 0 }],
])('a delivery price typed as «%s» is a sum', (price, delivery) => {
  expect(deliveryForm.changesOf({ isFixed: true, price, freeFrom: ' ' })).toEqual({ delivery });
});

test.each(['', 'триста', '-5', '1,005'])('«%s» is not', (price) => {
  expect(deliveryForm.isValid({ isFixed: true, price, freeFrom: '' })).toBe(false);
});

test('a special day needs a whole year, and no last day', () => {
  const days = (from) => ({ days: [{ from, to: '', hours: null }] });

  expect(specialDaysForm.isValid(days('0027-01-01'))).toBe(false);
  expect(specialDaysForm.changesOf(days('2027-01-01')).specialDays[0].to).toBe('2027-01-01');
});

test('days with the same hours read as one row', () => {
  expect(weekRows({ ...byWeekday(() => ({ from: '09:00', to: '21:00' })), sun: null })).toEqual([
    ['Понедельник — суббота', '09:00–21:00'],
    ['Воскресенье', 'Выходной'],
  ]);
});
