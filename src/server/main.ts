import { fileURLToPath } from 'node:url';
import { version } from '../../package.json';
import { HELP, readCommand } from './cli/command';
import { StartError } from './cli/start-error';

try {
  const command = readCommand(process.argv.slice(2));
  if (command === 'help') console.log(HELP);
  else if (command === 'version') console.log(version);
  else {
    const { serve } = await import('./cli/serve');
    await serve({ version, clientDir: fileURLToPath(new URL('../client', import.meta.url)) });
  }
} catch (error) {
  if (!(error instanceof StartError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
