import { createDataMachine } from '../../../../src/client/features/settings/data/data.machine';
import { sizeText } from '../../../../src/browser/size.text';
import { noReply } from '../../../support/client/builders';
import { fakePorts } from '../../../support/client/fake-ports';
import { start } from '../../../support/client/start';

async function aBackupUnderWay() {
  const data = start(createDataMachine as never, {}, fakePorts('extended'));
  data.actor.send({ type: 'backup.download' });
  await data.server.prepareBackup.resolve({ id: 'b', state: 'preparing' });
  await data.clock.advance(500);
  return data;
}

it('asks for one backup, and saves it only when it is ready', async () => {
  const { actor, server, clock } = await aBackupUnderWay();
  actor.send({ type: 'backup.download' });
  await server.checkBackup.resolve({ id: 'b', state: 'preparing' });
  await clock.advance(500);
  expect([server.prepareBackup.all.length, server.saveBackup.all]).toEqual([1, []]);

  await server.checkBackup.resolve({ id: 'b', state: 'ready' });
  expect(server.saveBackup.args()).toEqual([['b']]);
});

it('saves nothing after a failure, and forgets it at the next try', async () => {
  const { actor, server, context } = await aBackupUnderWay();
  await server.checkBackup.reject(noReply());
  expect([context().backupFailure.kind, server.saveBackup.all]).toEqual(['network', []]);

  actor.send({ type: 'backup.download' });
  expect(context().backupFailure).toBeNull();
});

it.each([
  [0, '0 кБ'],
  [300_000, '293 кБ'],
  [1.5 * 2 ** 20, '1,5 МБ'],
  [120 * 2 ** 30, '120 ГБ'],
])('words %d bytes as %s', (bytes, words) => expect(sizeText(bytes)).toBe(words));
