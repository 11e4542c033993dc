import {
  createEditorMachine,
  changesOf,
  type Edit,
  type SaveResult,
} from '../../../src/client/model/editor.machine';
import { noReply } from '../../support/client/builders';
import { fakePorts, type Setting } from '../../support/client/fake-ports';
import { fakeRequests } from '../../support/client/fake-requests';
import { start } from '../../support/client/start';

const rose = { name: 'Роза', tags: ['цветы'] };
type Product = typeof rose;

function openEditor(setting: Setting = 'extended') {
  const saves = fakeRequests<[Edit<Product>], SaveResult<Product, string>>('save');
  const form = { isValid: ({ name }: Product) => name !== '', save: saves.call };
  const editor = start(
    (ports) => createEditorMachine(ports, form),
    { id: 'p', version: 1, fields: rose },
    fakePorts(setting),
  );
  return {
    ...editor,
    saves,
    type: (name: string) => editor.actor.send({ type: 'draft.change', fields: { name } }),
    press: (key: 'save' | 'discard' | 'dismiss' | 'keep') =>
      editor.actor.send({ type: `draft.${key}` }),
  };
}
const editing = (lastSave: string, draft = 'changing') => ({ editing: { draft, lastSave } });

it('saves a valid draft once, and lets nothing change or close it meanwhile', async () => {
  const { type, press, saves, reports, context } = openEditor();
  type('');
  press('save');
  type('Пион');
  for (const key of ['save', 'save', 'dismiss', 'discard'] as const) press(key);
  type('Поздно');
  expect(saves.args().map(([edit]) => changesOf(edit))).toEqual([{ name: 'Пион' }]);

  await saves.resolve({ kind: 'saved', saved: 'stored' });
  expect(context().fields.name).toBe('Пион');
  expect(reports).toEqual([{ type: 'editor.saved', saved: 'stored' }]);
});

it('goes over a colleague’s version only once it has shown it, and keeps the draft throughout', async () => {
  const { type, press, saves, reports, state, context } = openEditor();
  type('Пион');
  press('save');
  await saves.resolve({ kind: 'stale', theirs: { ...rose, name: 'Астра' }, version: 5 });
  expect(state()).toEqual(editing('stale'));
  expect(context().clashes).toEqual([{ name: 'name', mine: 'Пион', theirs: 'Астра' }]);

  press('save');
  await saves.reject(noReply());
  expect([state(), context().clashes]).toEqual([editing('failed'), []]);

  press('save');
  await saves.resolve({ kind: 'gone' });
  expect([state(), context().failure]).toEqual([editing('gone'), null]);

  press('save');
  expect(saves.args().map(([{ version, fields }]) => [version, fields.name])).toEqual(
    [1, 5, 5, null].map((version) => [version, 'Пион']),
  );
  expect(reports).toEqual([{ type: 'editor.conflicted' }, { type: 'editor.conflicted' }]);
});

it.each([
  ['another field', { name: 'Роза', tags: ['хит'] }],
  ['this field, in the same way', { name: 'Пион', tags: ['хит'] }],
])('keeps a colleague’s change of %s without asking', async (_, theirs) => {
  const { type, press, saves, state } = openEditor();
  type('Пион');
  press('save');
  await saves.resolve({ kind: 'stale', theirs, version: 5 });

  expect(state()).toBe('saving');
  expect(saves.args()[1]).toMatchObject([{ version: 5, fields: { name: 'Пион', tags: ['хит'] } }]);
});

it('keeps their other changes through a clash, and asks again if they change the field again', async () => {
  const { type, press, saves, context } = openEditor();
  type('Пион');
  for (const [version, name] of ['Астра', 'Ирис'].entries()) {
    press('save');
    await saves.resolve({ kind: 'stale', theirs: { name, tags: [name] }, version: version + 2 });
    expect(context()).toMatchObject({
      fields: { name: 'Пион', tags: [name] },
      clashes: [{ mine: 'Пион', theirs: name }],
    });
  }
});

it.each([
  ['extended', 'Пион', 'discard'],
  ['extended', 'Роза', 'dismiss'],
  ['basic', 'Пион', 'dismiss'],
] as const)('in %s, with «%s» typed over «Роза», %s does not ask', (setting, name, key) => {
  const { type, press, reports } = openEditor(setting);
  type(name);
  press(key);
  expect(reports).toEqual([{ type: 'editor.discarded' }]);
});

it('asks before Escape discards a change, and a no leaves the form as it was', async () => {
  const { type, press, saves, reports, state, context } = openEditor();
  type('Пион');
  press('save');
  await saves.reject(noReply());
  press('dismiss');
  expect(state()).toEqual(editing('failed', 'confirmingDiscard'));

  press('keep');
  expect([state(), context().fields.name, reports]).toEqual([editing('failed'), 'Пион', []]);
  press('dismiss');
  press('discard');
  expect(reports).toEqual([{ type: 'editor.discarded' }]);
});
