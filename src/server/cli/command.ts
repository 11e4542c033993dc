import { StartError } from './start-error';

export type Command =
  | { name: 'serve' | 'help' | 'version' }
  | { name: 'operator'; args: string[] }
  | { name: 'backup'; file: string }
  | { name: 'restore'; file: string; force: boolean };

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
  --force            для restore: заменить данные, которые уже есть в папке

Настройки берутся из переменных окружения и из файла .env в текущей папке.
Все они описаны в файле .env.example, вместе со значениями по умолчанию.
Он лежит в папке пакета, после установки это node_modules/prilavok/.env.example`;

const misuse = (what: string): StartError => new StartError(`${what}. Справка: prilavok --help`);
const unknown = (arg: string): StartError => misuse(`Неизвестный аргумент ${JSON.stringify(arg)}`);

function readFile(command: string, args: string[]): string {
  const stray = args.find((arg) => arg.startsWith('-')) ?? args[1];
  if (stray !== undefined) throw unknown(stray);
  if (!args[0]) throw misuse(`Укажите файл, например: prilavok ${command} shop.tar.gz`);
  return args[0];
}

export function readCommand(args: string[]): Command {
  const [name, ...rest] = args;
  if (args.includes('--help') || args.includes('-h')) return { name: 'help' };
  switch (name) {
    case undefined:
      return { name: 'serve' };
    case '--version':
    case '-v':
      return { name: 'version' };
    case 'operator':
      return { name, args: rest };
    case 'backup':
      return { name, file: readFile(name, rest) };
    case 'restore': {
      const others = rest.filter((arg) => arg !== '--force');
      return { name, file: readFile(name, others), force: others.length < rest.length };
    }
    default:
      throw unknown(name);
  }
}

export const describeFolder = (dataDir: string): string => `Папка с данными: ${dataDir}`;
