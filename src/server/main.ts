import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { version } from '../../package.json';
import { describeFolder, HELP, readCommand } from './admin/command-line';
import { StartError } from './platform/errors';

// Each command imports what it needs, so that none waits for another's packages.
try {
  const command = readCommand(process.argv.slice(2));
  if (command.name === 'help') console.log(HELP);
  else if (command.name === 'version') console.log(version);
  else {
    const { readSettings } = await import('./admin/settings');
    const settings = readSettings(process.env, process.cwd());
    if (command.name !== 'serve') console.log(describeFolder(settings.dataDir));

    switch (command.name) {
      case 'serve': {
        const { serve } = await import('./serve');
        const clientDir = fileURLToPath(new URL('../client', import.meta.url));
        const workerFile = new URL(`worker${extname(import.meta.url)}`, import.meta.url).href;
        await serve(settings, { version, clientDir }, workerFile);
        break;
      }
      case 'operator': {
        const { operatorCommand } = await import('./admin/operator-command');
        await operatorCommand(command.args, settings);
        break;
      }
      case 'backup': {
        const { backupCommand } = await import('./admin/backup/commands');
        await backupCommand(command, settings);
        break;
      }
      case 'restore': {
        const { restoreCommand } = await import('./admin/backup/commands');
        await restoreCommand(command, settings);
        break;
      }
    }
  }
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
