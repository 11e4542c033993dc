import { summaryOf } from '../../../../src/client/features/orders/order-wording';
import { marksOf } from '../../../../src/client/features/orders/marks.machine';
import type { OrderListRef } from '../../../../src/client/features/orders/order-list.machine';
import { createOrdersScreenMachine } from '../../../../src/client/features/orders/orders-screen.machine';
import { createCustomerPanelMachine } from '../../../../src/client/features/orders/panel/customer-panel.machine';
import { RequestError } from '../../../../src/client/model/failure';
import { listOf } from '../../../../src/client/model/paging.machine';
import type { Order, OrdersOverview, ToldOrder } from '../../../../src/client/model/ports/orders';
import type { Product } from '../../../../src/client/model/ports/products';
import { fakePorts } from '../../../support/client/fake-ports';
import { settled } from '../../../support/client/fake-requests';
import { start } from '../../../support/client/start';

const anOrder = (number: number, fields: Partial<Order> = {}): Order => ({
  id: String(number),
  number,
  chatId: null,
  status: 'new',
  paid: false,
  items: [{ name: 'Роза', price: 190, quantity: 5 }],
  deliveryPrice: null,
  total: 950,
  method: 'delivery',
  day: null,
  from: null,
  to: null,
  address: null,
  name: null,
  phone: null,
  recipient: null,
  comment: null,
  tariff: null,
  isDeliveryPriceNamed: false,
  createdAt: '2026-03-07T09:00:00.000Z',
  createdBy: 'operator',
  creatorName: null,
  isErased: false,
  isSample: false,
  position: number,
  version: 1,
  ...fields,
});

const anOverview = (today: string, msToMidnight: number) =>
  ({ today, msToMidnight }) as OrdersOverview;
const stale = new RequestError({
  kind: 'http',
  status: 409,
  statusText: '',
  body: 'Нет.',
  code: 'stale_version',
});
const noReply = new RequestError({ kind: 'network', wasOffline: false });
const ROSES = { name: 'Роза', price: '190', quantity: '5' };

function partsOf(list: OrderListRef) {
  const { form, marks, paging } = list.getSnapshot().context;
  const editor = () => form.getSnapshot().children.editor!;
  return {
    form,
    marks,
    editor,
    rows: () => listOf(paging).items,
    save(fields: object) {
      editor().send({ type: 'draft.change', fields });
      editor().send({ type: 'draft.save' });
    },
  };
}

async function openOrders() {
  const fakes = fakePorts('extended');
  const page = start(() => createOrdersScreenMachine(fakes.ports), { live: null }, fakes);
  await settled();
  await page.server.listOrders.resolve({ items: [anOrder(1), anOrder(2)], next: null });
  await page.server.overview.resolve(anOverview('2026-03-07', 10_000));
  return { ...page, ...partsOf(page.context().list) };
}

test("a day stands in the address, never shows another's orders, and loads to its end", async () => {
  const { actor, server, router, rows } = await openOrders();
  actor.send({ type: 'view.choose', view: '0002-03-08' });
  actor.send({ type: 'view.choose', view: 'tomorrow' });
  await settled();
  expect([router.visited, rows()]).toEqual([['/orders?view=tomorrow'], []]);

  await server.listOrders.resolve({ items: [anOrder(3)], next: 'after=3' });
  expect(server.listOrders.open()[0]?.args).toEqual([{ day: 'tomorrow', limit: 1000 }, 'after=3']);
});

test("the list is fetched anew at the shop's midnight, and once for a burst of changes", async () => {
  const { server, clock, context } = await openOrders();
  await clock.advance(10_000);
  await server.overview.resolve(anOverview('2026-03-08', 86_400_000));
  await server.listOrders.resolve({ items: [], next: null });

  const change = { type: 'live.changed', changes: { areOrdersChanged: true } } as never;
  for (let count = 0; count < 5; count++) context().list.send(change);
  await clock.advance(300);
  expect(server.listOrders.all).toHaveLength(3);
});

test('a mark moves at once, and back if a colleague was first', async () => {
  const { server, marks, rows, toasts } = await openOrders();
  const shown = () => marksOf(marks.getSnapshot().context, rows()[0]!);
  for (const mark of [{ status: 'confirmed' }, { status: 'ready' }, { paid: true }] as const) {
    marks.send({ type: 'mark.set', order: rows()[0]!, mark });
  }
  expect(shown()).toEqual({ status: 'confirmed', paid: true });

  await server.changeOrder.reject(stale);
  await server.changeOrder.resolve(anOrder(1, { status: 'cancelled', paid: true, version: 3 }));
  expect(server.changeOrder.args()).toEqual([
    ['1', { status: 'confirmed', version: 1 }],
    ['1', { paid: true, version: 1 }],
  ]);
  expect(shown()).toEqual({ status: 'cancelled', paid: true });
  expect(toasts).toMatchObject([{ title: 'Заказ № 1 не изменён' }]);
});

test('a product with an «от» price waits for a figure', async () => {
  const { server, clock, form, editor } = await openOrders();
  form.send({ type: 'form.open', order: {} });
  const picker = form.getSnapshot().children.picker!;
  picker.send({ type: 'query.change', query: 'букет' });
  await clock.advance(150);
  const product = { id: '7', name: 'Букет', price: 4500, priceFrom: true } as Product;
  await server.listProducts.resolve({ items: [product], next: null });
  picker.send({ type: 'query.submit' });

  expect(editor().getSnapshot().context.fields.items).toMatchObject([
    { productId: '7', price: '' },
  ]);
  expect(editor().getSnapshot().can({ type: 'draft.save' })).toBe(false);
});

test('a form changed after a lost reply makes one order, as it now reads', async () => {
  const { server, form, save } = await openOrders();
  form.send({ type: 'form.open', order: {} });
  save({ items: [ROSES] });
  await server.addOrder.reject(noReply);
  save({ address: 'Лесная, 8' });
  await server.addOrder.resolve(anOrder(3));
  await server.changeOrder.resolve(anOrder(3, { address: 'Лесная, 8' }));

  const [first, second] = server.addOrder.args().flat() as { clientId: string }[];
  expect(second?.clientId).toBe(first?.clientId);
  expect(server.changeOrder.args()).toMatchObject([['3', { address: 'Лесная, 8', version: 0 }]]);
  expect(form.getSnapshot().value).toBe('closed');
});

test('an edit sends its own fields, and a clash shows both versions', async () => {
  const { server, form, editor, rows, save } = await openOrders();
  form.send({ type: 'form.open', order: rows()[0]! });
  save({ address: 'Лесная, 8' });
  await server.changeOrder.reject(stale);
  await server.readOrder.resolve(anOrder(1, { address: 'Садовая', name: 'Вера', version: 2 }));

  expect(server.changeOrder.args()).toEqual([['1', { address: 'Лесная, 8', version: 1 }]]);
  expect(editor().getSnapshot().context).toMatchObject({
    fields: { name: 'Вера' },
    clashes: [{ name: 'address', mine: 'Лесная, 8', theirs: 'Садовая' }],
  });
});

test('the panel keeps a half-written order with its chat, and sends up a summary', async () => {
  const fakes = fakePorts('extended');
  fakes.router.show('chats', 'a');
  const page = start(() => createCustomerPanelMachine(fakes.ports), { live: null }, fakes);
  const inA = () => partsOf(page.context().lists.get('a')!);
  page.actor.send({ type: 'order.add', order: { chatId: 'a' } });
  inA()
    .editor()
    .send({ type: 'draft.change', fields: { address: 'Лесная' } });

  for (const chatId of ['b', null, 'a']) fakes.router.show('chats', chatId);
  expect([...page.context().lists.keys()]).toEqual(['a']);
  expect(inA().editor().getSnapshot().context.fields.address).toBe('Лесная');

  page.actor.send({ type: 'tray.show' });
  page.actor.send({ type: 'order.quote', order: anOrder(1) });
  expect(page.reports).toEqual([{ type: 'order.quoted', text: summaryOf(anOrder(1)) }]);
  expect(page.state()).toMatchObject({ tray: 'hidden', column: 'shown' });

  page.actor.send({ type: 'live.changed', changes: { chats: [{ remove: 'a' }] } } as never);
  expect(page.context().lists.size).toBe(0);
});

test('the panel lets the messages go first, and asks nothing about a chat that is passed by', async () => {
  const fakes = fakePorts('extended');
  fakes.router.show('chats', 'a');
  const { server, clock } = start(
    () => createCustomerPanelMachine(fakes.ports),
    { live: null },
    fakes,
  );
  await clock.advance(99);
  fakes.router.show('chats', 'b');
  await clock.advance(99);
  expect([server.listOrders.all, server.overview.all]).toEqual([[], []]);

  await clock.advance(1);
  expect(server.listOrders.args()).toMatchObject([[{ chatId: 'b' }, null]]);
});

describe('a new order in a chat', () => {
  const told: ToldOrder = {
    items: [{ productId: '7', name: 'Букет', price: null, quantity: 2 }],
    ...{ method: 'pickup', day: '2026-03-08', from: '15:00', to: null, address: null },
    ...{ name: null, phone: '+79001234567', recipient: null, comment: null },
  };

  function openForm() {
    const fakes = fakePorts('extended');
    fakes.router.show('chats', 'a');
    const page = start(() => createCustomerPanelMachine(fakes.ports), { live: null }, fakes);
    page.actor.send({ type: 'order.add', order: { chatId: 'a', name: 'Вера' } });
    const { form, editor } = partsOf(page.context().lists.get('a')!);
    return {
      reading: page.server.readFromChat,
      editor: editor(),
      fields: () => editor().getSnapshot().context.fields,
      state: () => form.getSnapshot().value,
    };
  }

  it('is filled from the conversation, and leaves an unknown price to the operator', async () => {
    const { reading, fields, state } = openForm();
    await reading.resolve(told);
    expect(reading.args()).toEqual([['a']]);
    expect(fields()).toMatchObject({
      items: [{ productId: '7', price: '', quantity: '2' }],
      ...{ chatId: 'a', name: 'Вера', phone: '+7 900 123-45-67', method: 'pickup', from: '15:00' },
    });
    expect(state()).toEqual({ open: 'filledFromChat' });
  });

  it('keeps what was typed first, and adds nothing that would hide or spoil it', async () => {
    const { reading, editor, fields } = openForm();
    const typed = { items: [ROSES], address: 'Лесная', to: '12:00', phone: '8' };
    editor.send({ type: 'draft.change', fields: typed });
    await reading.resolve(told);
    expect(fields()).toMatchObject({ ...typed, method: 'delivery', from: '', day: '2026-03-08' });
  });

  it('stays plain if the reading fails, or has nothing to add', async () => {
    const [failed, empty] = [openForm(), openForm()];
    const blank = failed.fields();
    await failed.reading.reject(noReply);
    const nothing = { items: [], method: null, day: null, from: null, phone: null, name: 'Вера' };
    await empty.reading.resolve({ ...told, ...nothing });
    for (const { fields, state } of [failed, empty])
      expect([fields(), state()]).toEqual([blank, { open: 'new' }]);
  });
});

test('a summary has what the customer must check, and not the comment', () => {
  const order = anOrder(12, {
    items: [{ name: 'Чай', price: 349.9, quantity: 0.5, unit: 'кг' }],
    total: 174.95,
    day: '2026-03-08',
    from: '14:00',
    to: '15:00',
    address: 'Лесная, 8',
    comment: 'Часто отменяет',
  });
  expect(summaryOf(order).split('\n')).toEqual([
    'Заказ № 12',
    'Чай × 0,5 кг — 174,95 ₽',
    'Доставка — стоимость уточним',
    'Итого: 174,95 ₽ без стоимости доставки',
    'Когда: 8 марта, 14:00–15:00',
    'Адрес: Лесная, 8',
  ]);
});

test('a half-written order outlasts a reload, for its account, and is saved only once', async () => {
  const first = await openOrders();
  const reload = () => {
    const fakes = fakePorts('extended', first.browser);
    const page = start(() => createOrdersScreenMachine(fakes.ports), { live: null }, fakes);
    return { ...page, ...partsOf(page.context().list) };
  };
  first.ports.writers.switchTo('anna');
  first.form.send({ type: 'form.open', order: { day: '2026-03-08' } });
  first.save({ items: [ROSES], phone: '+7 900 123-45-67' });
  first.actor.stop();

  first.ports.writers.switchTo('boris');
  expect(reload().form.getSnapshot().value).toBe('closed');

  first.ports.writers.switchTo('anna');
  const second = reload();
  second.editor().send({ type: 'draft.dismiss' });
  expect(second.editor().getSnapshot().value).toMatchObject({
    editing: { draft: 'confirmingDiscard' },
  });
  second.editor().send({ type: 'draft.keep' });
  second.editor().send({ type: 'draft.save' });
  expect(second.server.addOrder.args()).toEqual(first.server.addOrder.args());

  await second.server.addOrder.resolve(anOrder(3, { day: '2026-03-08', phone: '+79001234567' }));
  expect(reload().form.getSnapshot().value).toBe('closed');
});

test('a stored edit of an order leaves with its erased chat', async () => {
  const { form, editor, ports } = await openOrders();
  form.send({ type: 'form.open', order: anOrder(1, { chatId: 'a' }) });
  editor().send({ type: 'draft.change', fields: { address: 'Лесная' } });
  expect(ports.writers.chatIds()).toEqual(['a']);
  ports.writers.forgetChat('a');
  expect(ports.drafts.readSheetOrder()).toBe('');
});

test('an address that names an order lists that one, and an impossible day is no view', async () => {
  const { actor, context } = await openOrders();
  const filterAt = (names: object) => {
    actor.send({ type: 'route.changed', route: { screen: 'orders', chatId: null, ...names } });
    return context().list.getSnapshot().context.filter;
  };
  expect(filterAt({ number: '1234' })).toEqual({ q: '№ 1234' });
  expect(filterAt({ view: '2026-02-31' })).toEqual({ status: 'new' });
});
