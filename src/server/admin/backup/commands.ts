import { resolve } from 'node:path';
import { DateTime } from 'luxon';
import type { Settings } from '../settings';
import { createBackup } from './create';
import { restoreBackup } from './restore';

export async function backupCommand(args: { file: string }, { dataDir }: Settings): Promise<void> {
  const file = resolve(args.file);
  await createBackup({ dataDir, file, now: Date.now() });
  console.log(`Резервная копия сохранена: ${file}`);
}

const describeAccounts = (names: string[]): string =>
  names.length === 0
    ? 'Учётных записей операторов в копии нет.'
    : `Восстановлены операторы: ${names.join(', ')}. Всем нужно войти заново, пароли — как на день копии.\nЕсли с тех пор вы удаляли операторов или меняли пароли, сделайте это ещё раз.`;

export async function restoreCommand(
  { file, force }: { file: string; force: boolean },
  { dataDir, shopTimezone }: Settings,
): Promise<void> {
  const options = { dataDir, file: resolve(file), force, now: Date.now() };
  const { createdAt, aside, operators, timezone } = await restoreBackup(options);
  const made = DateTime.fromISO(createdAt, { zone: shopTimezone ?? timezone }).toFormat(
    'dd.MM.yyyy HH:mm',
  );
  console.log(`Данные восстановлены из копии от ${made}.`);
  console.log(describeAccounts(operators));
  if (aside) console.log(`Прежние данные перенесены в ${aside}`);
}
