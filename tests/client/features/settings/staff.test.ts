import { fullView } from '../../../../src/client/adapters/inspector/full-view';
import { createStaffMachine } from '../../../../src/client/features/settings/staff/staff.machine';
import { noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

const PASSWORD = 'белая сирень';
const vera = { id: '2', name: 'Вера', role: 'operator' } as const;

function aForm(purpose, account?: typeof vera) {
  const staff = start(createStaffMachine as never, {}, fakePorts('extended'));
  staff.actor.send({ type: 'account.edit', purpose, account });
  const { editor } = staff.actor.getSnapshot().children;
  function save(fields: object) {
    editor.send({ type: 'draft.change', fields });
    editor.send({ type: 'draft.save' });
  }
  return { ...staff, editor, save };
}

it("makes the owner's account once both passwords agree, and shows the inspector neither", async () => {
  const { server, editor, save, reports } = aForm('first');
  save({ name: 'Анна', password: () => PASSWORD, repeated: () => 'белая сирен' });
  expect(server.addAccount.all).toEqual([]);

  save({ repeated: () => PASSWORD });
  const snapshots = [editor.getSnapshot(), editor.getSnapshot().children.save.getSnapshot()];
  expect(JSON.stringify(snapshots.map(fullView.snapshot))).not.toContain('сирень');
  expect(server.addAccount.args()).toEqual([[{ name: 'Анна', password: PASSWORD, role: 'owner' }]]);
  await server.addAccount.resolve({ id: '1', name: 'Анна', role: 'owner' });
  expect(reports).toEqual([{ type: 'account.changed' }]);
});

it('sends only what was changed, and keeps it through a failure', async () => {
  const { server, save } = aForm('edit', vera);
  save({ role: 'owner' });
  await server.changeAccount.reject(noReply());
  save({ password: () => 'мало' });
  save({ password: () => PASSWORD });

  expect(server.changeAccount.args()).toEqual([
    ['2', { role: 'owner' }],
    ['2', { role: 'owner', password: PASSWORD }],
  ]);
});
