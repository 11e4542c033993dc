import { parseArgs } from 'node:util';
import { StartError } from '../platform/errors';

type Command =
  | { name: 'serve' | 'help' | 'version' }
  | { name: 'operator'; args: string[] }
  | { name: 'backup' | 'restore'; file: string; force: boolean };

export const HELP = `Прилавок — чаты магазина с покупателями в одном окне.

  prilavok                         запустить сервер
  prilavok operator add ИМЯ        добавить оператора
  prilavok operator password ИМЯ   сменить оператору пароль
  prilavok operator remove ИМЯ     удалить оператора
  prilavok operator list           показать операторов
  prilavok backup ФАЙЛ             сохранить резервную копию, не останавливая сервер
  prilavok restore ФАЙЛ            восстановить данные из резервной копии
  prilavok --help                  показать эту справку
  prilavok --version               показать версию

  --password-stdin   для add и password: прочитать пароль из стандартного ввода
  --role operator    для add: без прав владельца (настройки, сотрудники, копии)
  --force            для restore: заменить данные, которые уже есть в папке

Настройки берутся из переменных окружения и из файла .env в текущей папке.
Все они описаны в файле .env.example, вместе со значениями по умолчанию.
Он лежит в папке пакета, после установки это node_modules/prilavok/.env.example`;

const misuse = (what: string): StartError => new StartError(`${what}. Справка: prilavok --help`);
const unknown = (arg: string): StartError => misuse(`Неизвестный аргумент ${JSON.stringify(arg)}`);

export function readCommand(args: string[]): Command {
  const { values, positionals, tokens } = parseArgs({ args, strict: false, tokens: true });
  const [name, file, extra] = positionals;
  if (values.help || values.h) return { name: 'help' };
  if (name === 'operator') return { name, args: args.toSpliced(args.indexOf(name), 1) };
  if (values.version || values.v) return { name: 'version' };

  for (const token of tokens) {
    const isKnown =
      token.kind !== 'option' ||
      (name === 'restore' && token.name === 'force' && !token.inlineValue);
    if (!isKnown) throw unknown(token.rawName);
  }
  if (name === undefined) return { name: 'serve' };
  if (name !== 'backup' && name !== 'restore') throw unknown(name);
  if (extra !== undefined) throw unknown(extra);
  if (!file) throw misuse(`Укажите файл, например: prilavok ${name} shop.tar.gz`);
  return { name, file, force: values.force === true };
}

export const describeFolder = (dataDir: string): string => `Папка с данными: ${dataDir}`;
