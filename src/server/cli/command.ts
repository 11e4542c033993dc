import { StartError } from './start-error';

export type Command = 'serve' | 'help' | 'version';

export const HELP = `Прилавок — чаты магазина с покупателями в одном окне.

  prilavok             запустить сервер
  prilavok --help      показать эту справку
  prilavok --version   показать версию

Настройки берутся из переменных окружения и из файла .env в текущей папке.
Вот они со значениями по умолчанию:

  HOST=127.0.0.1                адрес сервера, только на этом компьютере
  PORT=8788                     порт; 0 — любой свободный
  DATA_DIR=./data               папка с данными
  SHOP_TIMEZONE=Europe/Moscow   часовой пояс магазина
  SAMPLE_DATA=on                примеры чатов и Гида при первом запуске
  NEW_CHAT_AI=on                переключатель AI в новом чате
  EXTENDED_API=on               off — приложение делает только пять основных запросов
  RATE_LIMITS=on                ограничение частоты запросов в чате на сайте`;

const FLAGS = new Map<string, Command>([
  ['--help', 'help'],
  ['-h', 'help'],
  ['--version', 'version'],
  ['-v', 'version'],
]);

export function readCommand(args: string[]): Command {
  const commands = args.map((arg) => {
    const command = FLAGS.get(arg);
    if (command) return command;
    throw new StartError(`Неизвестный аргумент ${JSON.stringify(arg)}. Справка: prilavok --help`);
  });
  return commands[0] ?? 'serve';
}
