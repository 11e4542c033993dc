import { createMemoryGuide } from '../../../../src/client/adapters/basic/memory-guide';
import { createGuideMachine } from '../../../../src/client/features/guide/guide.machine';
import { noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { settled } from '../../../support/client/fake-requests';
import { start } from '../../../support/client/start';

async function openGuide() {
  const fakes = fakePorts('extended');
  const store = (fakes.ports.guide = createMemoryGuide());
  const guide = start(createGuideMachine, {}, fakes);
  guide.actor.send({ type: 'guide.show' });
  await settled();

  const knowledge = () => guide.context().knowledge.getSnapshot().context;
  const examples = () => guide.context().examples.getSnapshot().context;
  const records = () => knowledge().records.getSnapshot().context.list.items;
  const cards = () => examples().cards.getSnapshot().context.list.items;
  function edit(content: string) {
    const record = records()[0]!;
    guide.context().knowledge.send({ type: 'record.edit', record });
    const editor = knowledge().editors.get(record.id)!;
    editor.send({ type: 'draft.change', fields: { content } });
    return { record, editor };
  }
  return { ...guide, store, knowledge, examples, records, cards, edit };
}

describe('a knowledge record', () => {
  it('saves its content and tags, never its title, and returns to viewing', async () => {
    const { edit, records, knowledge, toasts } = await openGuide();
    const { editor } = edit('Доставка 400 рублей');
    editor.send({ type: 'tag.toggle', tag: 'Адреса' });
    editor.send({ type: 'edit.save' });
    await settled();

    expect(records()[0]).toMatchObject({
      title: 'Условия доставки',
      content: 'Доставка 400 рублей',
      tags: ['Доставка', 'Адреса'],
    });
    expect(editor.getSnapshot().value).toBe('viewing');
    expect(knowledge().editors.size).toBe(0);
    expect(toasts).toMatchObject([{ title: 'Обновлено', text: 'Информация успешно обновлена' }]);
  });

  it('cannot be saved blank, and forgets a cancelled draft', async () => {
    const { edit, context } = await openGuide();
    const { editor, record } = edit(' \n');
    expect(editor.getSnapshot().can({ type: 'edit.save' })).toBe(false);

    editor.send({ type: 'edit.cancel' });
    context().knowledge.send({ type: 'record.edit', record });
    expect(editor.getSnapshot().context.fields.content).toBe(record.content);
  });

  it('keeps its text when the save fails', async () => {
    const { edit, store, toasts } = await openGuide();
    jest.spyOn(store.records, 'update').mockRejectedValueOnce(noReply());
    const { editor } = edit('Новый текст');
    editor.send({ type: 'edit.save' });
    await settled();

    expect(editor.getSnapshot().matches('editing')).toBe(true);
    expect(editor.getSnapshot().context).toMatchObject({
      fields: { content: 'Новый текст' },
      failure: { kind: 'network' },
    });
    expect(toasts).toEqual([]);
  });

  it('shows a colleague’s newer edit before it may be overwritten', async () => {
    const { edit, store, records } = await openGuide();
    const { editor, record } = edit('Моё');
    await store.records.update(record.id, record.version, { content: 'Чужое' });
    editor.send({ type: 'edit.save' });
    await settled();
    expect(editor.getSnapshot().matches({ editing: { changing: 'stale' } })).toBe(true);
    expect(records()[0]?.content).toBe('Чужое');

    editor.send({ type: 'edit.overwrite', version: records()[0]!.version });
    await settled();
    expect(records()[0]?.content).toBe('Моё');
  });

  it('can be put back after a colleague deleted it', async () => {
    const { edit, store, records } = await openGuide();
    const { editor, record } = edit('Моё');
    await store.records.remove(record.id);
    editor.send({ type: 'edit.save' });
    await settled();
    expect(editor.getSnapshot().matches({ editing: { changing: 'gone' } })).toBe(true);

    editor.send({ type: 'edit.save' });
    await settled();
    expect(records()[0]).toMatchObject({ id: record.id, title: record.title, content: 'Моё' });
  });
});

describe('the add dialog', () => {
  it('stores one record, at the top, even when the first reply is lost', async () => {
    const { knowledge, store, records } = await openGuide();
    const add = store.records.add;
    jest
      .spyOn(store.records, 'add')
      .mockImplementationOnce((id, fields) =>
        add(id, fields).then(() => Promise.reject(noReply())),
      );
    const dialog = knowledge().recordDialog;
    dialog.send({ type: 'dialog.open' });
    dialog.send({ type: 'draft.change', fields: { title: 'Пионы', content: 'С мая' } });
    for (const state of [{ open: 'filling' }, 'closed']) {
      dialog.send({ type: 'dialog.submit' });
      await settled();
      expect(dialog.getSnapshot().value).toEqual(state);
    }

    expect(records().map(({ title }) => title)).toEqual([
      'Пионы',
      'Условия доставки',
      'Время работы',
    ]);
    expect(await store.records.list(AbortSignal.any([]))).toHaveLength(3);
    expect(records()[0]?.id).toMatch(/^\d{13}-/);
  });
});

describe('the example dialog', () => {
  it('keeps the id and the place of what it edits, and opens empty afterwards', async () => {
    const { examples, cards } = await openGuide();
    const dialog = examples().exampleDialog;
    const example = cards()[1]!;
    dialog.send({ type: 'example.edit', example });
    dialog.send({ type: 'draft.change', fields: { category: 'payment' } });
    dialog.send({ type: 'dialog.submit' });
    await settled();
    expect(cards()[1]).toMatchObject({ id: example.id, category: 'payment', query: example.query });

    dialog.send({ type: 'example.add' });
    expect(dialog.getSnapshot().context.fields).toEqual({ category: '', query: '', response: '' });
  });

  it('stays open over a colleague’s newer edit', async () => {
    const { examples, cards, store } = await openGuide();
    const dialog = examples().exampleDialog;
    const example = cards()[0]!;
    dialog.send({ type: 'example.edit', example });
    await store.examples.update(example.id, example.version, { response: 'Чужое' });
    dialog.send({ type: 'dialog.submit' });
    await settled();

    expect(dialog.getSnapshot().value).toEqual({ editing: { filling: 'stale' } });
    expect(cards()[0]?.response).toBe('Чужое');
  });
});

it('a failed deletion goes back to the question and removes nothing', async () => {
  const { knowledge, store, records } = await openGuide();
  jest.spyOn(store.records, 'remove').mockRejectedValueOnce(noReply());
  const confirmation = knowledge().deleteConfirmation;
  confirmation.send({ type: 'delete.request', id: records()[0]!.id });
  confirmation.send({ type: 'delete.confirm' });
  await settled();

  expect(confirmation.getSnapshot().value).toBe('confirming');
  expect(records()).toHaveLength(2);
});

it('asks for nothing until it is shown, whatever the server pushes', async () => {
  const fakes = fakePorts('extended');
  const list = jest.spyOn(fakes.ports.guide.records, 'list');
  start(createGuideMachine, {}, fakes).actor.send({ type: 'live.reset' });
  await settled();
  expect(list).not.toHaveBeenCalled();
});
