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

  const records = () => guide.context().records.getSnapshot().context.list.items;
  const cards = () => guide.context().examples.getSnapshot().context.list.items;
  function edit(content?: string) {
    const record = records()[0]!;
    guide.actor.send({ type: 'record.edit', record });
    const actor = guide.context().recordActors.get(record.id)!;
    const editor = actor.getSnapshot().children.editor!;
    if (content) editor.send({ type: 'draft.change', fields: { content } });
    return { record, actor, editor };
  }
  const exampleEditor = () => guide.context().exampleDialog.getSnapshot().children.editor!;
  return { ...guide, store, records, cards, edit, exampleEditor };
}

describe('a knowledge record', () => {
  it('saves its content and tags, never its title, and returns to viewing', async () => {
    const { edit, records, context, toasts } = await openGuide();
    const { actor, editor } = edit('Доставка 400 рублей');
    editor.send({ type: 'draft.change', fields: { tags: ['Доставка', 'Адреса'] } });
    editor.send({ type: 'draft.save' });
    await settled();

    expect(records()[0]).toMatchObject({
      title: 'Условия доставки',
      content: 'Доставка 400 рублей',
      tags: ['Доставка', 'Адреса'],
    });
    expect(actor.getSnapshot().value).toBe('viewing');
    expect(context().recordActors.size).toBe(0);
    expect(toasts).toMatchObject([{ title: 'Обновлено', text: 'Информация успешно обновлена' }]);
  });

  it('cannot be saved blank, and forgets a cancelled draft', async () => {
    const { edit } = await openGuide();
    const { actor, editor, record } = edit(' \n');
    expect(editor.getSnapshot().can({ type: 'draft.save' })).toBe(false);

    editor.send({ type: 'draft.discard' });
    expect(actor.getSnapshot().value).toBe('viewing');
    expect(edit().editor.getSnapshot().context.fields.content).toBe(record.content);
  });

  it('keeps its text when the save fails', async () => {
    const { edit, store, toasts } = await openGuide();
    jest.spyOn(store.records, 'update').mockRejectedValueOnce(noReply());
    const { editor } = edit('Новый текст');
    editor.send({ type: 'draft.save' });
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
    editor.send({ type: 'draft.save' });
    await settled();
    expect(editor.getSnapshot().matches({ editing: { lastSave: 'stale' } })).toBe(true);
    expect(editor.getSnapshot().context.clashes).toMatchObject([{ theirs: 'Чужое' }]);
    expect(records()[0]?.content).toBe('Чужое');

    editor.send({ type: 'draft.save' });
    await settled();
    expect(records()[0]?.content).toBe('Моё');
  });

  it('can be put back after a colleague deleted it', async () => {
    const { edit, store, records } = await openGuide();
    const { editor, record } = edit('Моё');
    await store.records.remove(record.id);
    editor.send({ type: 'draft.save' });
    await settled();
    expect(editor.getSnapshot().matches({ editing: { lastSave: 'gone' } })).toBe(true);

    editor.send({ type: 'draft.save' });
    await settled();
    expect(records()[0]).toMatchObject({ id: record.id, title: record.title, content: 'Моё' });
  });
});

describe('the add dialog', () => {
  it('stores one record, at the top, even when the first reply is lost', async () => {
    const { context, store, records } = await openGuide();
    const add = store.records.add;
    jest
      .spyOn(store.records, 'add')
      .mockImplementationOnce((id, fields) =>
        add(id, fields).then(() => Promise.reject(noReply())),
      );
    const dialog = context().recordDialog;
    dialog.send({ type: 'record.add' });
    const editor = dialog.getSnapshot().children.editor!;
    editor.send({ type: 'draft.change', fields: { title: 'Пионы', content: 'С мая' } });
    for (const state of ['open', 'closed']) {
      editor.send({ type: 'draft.save' });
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
    const { context, exampleEditor, cards } = await openGuide();
    const dialog = context().exampleDialog;
    const example = cards()[1]!;
    dialog.send({ type: 'example.edit', example });
    exampleEditor().send({ type: 'draft.change', fields: { category: 'payment' } });
    exampleEditor().send({ type: 'draft.save' });
    await settled();
    expect(cards()[1]).toMatchObject({ id: example.id, category: 'payment', query: example.query });

    dialog.send({ type: 'example.add' });
    expect(exampleEditor().getSnapshot().context.fields).toEqual({
      category: '',
      query: '',
      response: '',
    });
  });

  it('saves beside a colleague’s edit of another field', async () => {
    const { context, exampleEditor, cards, store } = await openGuide();
    const example = cards()[0]!;
    context().exampleDialog.send({ type: 'example.edit', example });
    await store.examples.update(example.id, example.version, { response: 'Чужое' });
    exampleEditor().send({ type: 'draft.change', fields: { query: 'Моё' } });
    exampleEditor().send({ type: 'draft.save' });
    await settled();

    expect(cards()[0]).toMatchObject({ query: 'Моё', response: 'Чужое' });
  });

  it('stays open over a colleague’s newer edit', async () => {
    const { context, exampleEditor, cards, store } = await openGuide();
    const dialog = context().exampleDialog;
    const example = cards()[0]!;
    dialog.send({ type: 'example.edit', example });
    await store.examples.update(example.id, example.version, { response: 'Чужое' });
    exampleEditor().send({ type: 'draft.change', fields: { response: 'Моё' } });
    exampleEditor().send({ type: 'draft.save' });
    await settled();

    expect(dialog.getSnapshot().value).toBe('editing');
    expect(
      exampleEditor()
        .getSnapshot()
        .matches({ editing: { lastSave: 'stale' } }),
    ).toBe(true);
    expect(cards()[0]?.response).toBe('Чужое');
  });
});

it('a failed deletion goes back to the question and removes nothing', async () => {
  const { context, store, records } = await openGuide();
  jest.spyOn(store.records, 'remove').mockRejectedValueOnce(noReply());
  const confirmation = context().records.getSnapshot().context.deleteConfirmation;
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
