import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { isGoodName, isGoodPassword, PASSWORD_RULE, tidyName } from '../../contract/account';
import { MAX_NAME_LENGTH } from '../../contract/limits';
import { role as roleSchema, type Role } from '../../contract/session';
import { DATABASE_FILE } from '../platform/database/open';
import { StartError } from '../platform/errors';
import { Journal } from '../platform/journal';
import { followAccounts } from '../shop/chats/assignee';
import { openDatabase } from '../shop/database';
import type { ShopJournal } from '../shop/events';
import type { Db } from '../shop/schema/tables';
import { hashPassword } from '../shop/staff/password';
import {
  addOperator,
  changePassword,
  findOperator,
  listOperators,
  removeOperator,
  type OperatorRow,
} from '../shop/staff/store';
import type { Settings } from './settings';
import { NO_SIGN_IN_SCREEN } from './start-check';

/** Without what `echo` and Notepad add around it. */
async function readPipedPassword(input: NodeJS.ReadableStream): Promise<string> {
  return (await text(input)).replace(/^\uFEFF|\r?\n$/g, '');
}

/** Asks twice. With no output to echo to, readline shows nothing of what is typed. */
async function askPassword(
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

interface Terminal {
  stdin: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream;
}

interface Request {
  db: Db;
  journal: ShopJournal;
  name: string;
  role: Role;
  newHash(): Promise<string>;
}

interface Action {
  takesName: boolean;
  takesPassword: boolean;
  /** Returns what to tell the owner. */
  run(request: Request): Promise<string>;
}

const STDIN_FLAG = '--password-stdin';
const USAGE = `Ожидается: prilavok operator add ИМЯ [--role owner|operator] [${STDIN_FLAG}], password ИМЯ [${STDIN_FLAG}], remove ИМЯ или list. Имя с пробелом возьмите в кавычки.`;

const noSuchOperator = (name: string): StartError =>
  new StartError(`Оператора «${name}» нет. Список: prilavok operator list`);

async function requireOperator(db: Db, name: string): Promise<OperatorRow> {
  const operator = await findOperator(db, name);
  if (!operator) throw noSuchOperator(name);
  return operator;
}

async function withOwnerCheck(db: Db, report: string): Promise<string> {
  if ((await listOperators(db)).some(({ role }) => role === 'owner')) return report;
  return `${report} У магазина нет владельца, и менять настройки некому. Добавить: prilavok operator add ИМЯ`;
}

async function add({ db, journal, name, role, newHash }: Request): Promise<string> {
  const hash = (await findOperator(db, name)) ? null : await newHash();
  if (hash && (await journal.write((tx) => addOperator(tx, name, hash, role)))) {
    return withOwnerCheck(
      db,
      `Учётная запись «${name}» создана. Вход в Прилавок — по имени и паролю.`,
    );
  }
  throw new StartError(`Имя «${name}» уже занято. Сменить пароль: prilavok operator password ИМЯ`);
}

async function password({ db, journal, name, newHash }: Request): Promise<string> {
  const operator = await requireOperator(db, name);
  const hash = await newHash();
  if (!(await journal.write((tx) => changePassword(tx, operator.id, hash))))
    throw noSuchOperator(name);
  return `Пароль учётной записи «${operator.name}» изменён. На всех устройствах нужно войти заново.`;
}

async function remove({ db, journal, name }: Request): Promise<string> {
  const operator = await requireOperator(db, name);
  await journal.write((tx) => removeOperator(tx, operator.id));
  await followAccounts(journal);
  const removed = `Учётная запись «${operator.name}» удалена.`;
  if ((await listOperators(db)).length > 0) return withOwnerCheck(db, removed);
  return `${removed} Она была последней: никто не войдёт, пока вы не создадите новую.`;
}

async function list({ db }: Request): Promise<string> {
  const names = (await listOperators(db)).map(({ name }) => name);
  return names.join('\n') || 'Операторов нет. Добавить: prilavok operator add ИМЯ';
}

const ACTIONS = new Map<string, Action>([
  ['add', { takesName: true, takesPassword: true, run: add }],
  ['password', { takesName: true, takesPassword: true, run: password }],
  ['remove', { takesName: true, takesPassword: false, run: remove }],
  ['list', { takesName: false, takesPassword: false, run: list }],
]);

function readArguments(args: string[]): {
  action: Action;
  name: string;
  role: Role;
  isPiped: boolean;
} {
  const { values, positionals } = parseArgs({
    args,
    strict: false,
    options: { role: { type: 'string' } },
  });
  const { 'password-stdin': stdin, role: named, ...unknown } = values;
  const role = roleSchema.safeParse(named ?? 'owner').data;
  const isPiped = stdin !== undefined;
  const [verb = '', ...names] = positionals;
  const action = ACTIONS.get(verb);
  const name = tidyName(names[0] ?? '');
  if (
    !action ||
    !role ||
    (named !== undefined && action.run !== add) ||
    names.length !== Number(action.takesName) ||
    Object.keys(unknown).length > 0 ||
    (isPiped && !action.takesPassword)
  ) {
    throw new StartError(USAGE);
  }
  if (action.takesName && !isGoodName(name)) {
    throw new StartError(
      `В имени должно быть от 1 до ${MAX_NAME_LENGTH} символов, и среди них не должно быть невидимых.`,
    );
  }
  return { action, name, role, isPiped };
}

async function readNewPassword({ stdin, stderr }: Terminal, isPiped: boolean): Promise<string> {
  if (!isPiped && !stdin.isTTY) {
    throw new StartError(`Без терминала пароль передаётся на стандартный ввод с ${STDIN_FLAG}.`);
  }
  const typed = await (stdin.isTTY ? askPassword(stdin, stderr) : readPipedPassword(stdin));
  if (isGoodPassword(typed)) return typed;
  throw new StartError(`Пароль должен быть ${PASSWORD_RULE}.`);
}

/** `prilavok operator …`. A running server needs no signal: it asks the database every time. */
export async function operatorCommand(
  args: string[],
  { dataDir, extendedApi }: Pick<Settings, 'dataDir' | 'extendedApi'>,
  terminal: Terminal = process,
): Promise<void> {
  const { action, name, role, isPiped } = readArguments(args);
  const say = (line: string): void => void terminal.stdout.write(`${line}\n`);
  if (action.run !== add && !existsSync(join(dataDir, DATABASE_FILE))) {
    if (action.run === list) return say('Операторов нет: в этой папке ещё нет базы данных.');
    throw new StartError('В этой папке нет базы данных. Проверьте DATA_DIR.');
  }

  const db = openDatabase(dataDir);
  try {
    const newHash = async (): Promise<string> =>
      hashPassword(await readNewPassword(terminal, isPiped));
    say(await action.run({ db, journal: new Journal(db, Date.now), name, role, newHash }));
    if (action.run === add && !extendedApi) say(`Внимание: ${NO_SIGN_IN_SCREEN}.`);
  } finally {
    await db.destroy();
  }
}
