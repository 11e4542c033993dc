import { codeOf, StartError } from '../../platform/errors';

const REASONS: [RegExp, string][] = [
  [
    /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_WRITE|storage_full)$/,
    'на диске не хватает места',
  ],
  [/^(EACCES|EPERM|EROFS|SQLITE_CANTOPEN|SQLITE_READONLY)/, 'не хватает прав'],
  [/^(ENOENT|ENOTDIR)$/, 'нет такого файла или папки'],
  [/^storage_gone$/, 'папку с данными удалили или заменили'],
  [/^EEXIST$/, 'на месте нужной папки лежит файл'],
  [/^EISDIR$/, 'это папка, а нужен файл'],
  [/^SQLITE_(NOTADB|CORRUPT)/, 'база данных повреждена'],
  [/^(E[A-Z]+$|SQLITE_(IOERR|BUSY))/, 'ошибка диска, проверьте его и свободное место'],
];

const reasonFor = (code = ''): string | undefined =>
  REASONS.find(([codes]) => codes.test(code))?.[1];

/** Words a failure of the disk as one line that begins with `what`. Others stay as they are. */
export function diskFailure(what: string, error: unknown): unknown {
  const code = codeOf(error);
  const reason = reasonFor(code);
  // An error that leaves a worker keeps its cause, but not its class or its own fields.
  return reason ? new StartError(`${what}: ${reason} (${code}).`, { cause: { code } }) : error;
}

/** Why a backup failed, as a sentence for the owner's page. */
export function causeOf(error: unknown): string {
  const reason =
    reasonFor(codeOf(error)) ??
    reasonFor(codeOf(Object(error).cause)) ??
    'на сервере произошла ошибка, подробности есть в его журнале';
  return `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`;
}
