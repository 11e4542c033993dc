import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { StartError } from '../cli/start-error';

/** Without what `echo` and Notepad add around it. */
export async function readPipedPassword(input: NodeJS.ReadableStream): Promise<string> {
  return (await text(input)).replace(/^\uFEFF|\r?\n$/g, '');
}

/** Asks twice. With no output to echo to, readline shows nothing of what is typed. */
export async function askPassword(
  input: NodeJS.ReadableStream,
  prompts: NodeJS.WritableStream,
): Promise<string> {
  const terminal = createInterface({ input, terminal: true, historySize: 0 });
  const lines = terminal[Symbol.asyncIterator]();

  async function ask(prompt: string): Promise<string> {
    prompts.write(prompt);
    const line = await lines.next();
    prompts.write('\n');
    if (line.done) throw new StartError('Ввод прерван, ничего не изменилось.');
    return line.value;
  }

  try {
    const password = await ask('Пароль: ');
    if (password === (await ask('Пароль ещё раз: '))) return password;
    throw new StartError('Пароли не совпадают, ничего не изменилось.');
  } finally {
    terminal.close();
  }
}
