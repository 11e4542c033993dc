import { codeOf, StartError } from '../../platform/errors';

const REASONS: [RegExp, string][] = [
  [/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_WRITE)$/, 'на диске не хватает места'],
  [/^(EACCES|EPERM|EROFS|SQLITE_CANTOPEN|SQLITE_READONLY)/, 'не хватает прав'],
  [/^(ENOENT|ENOTDIR)$/, 'нет такого файла или папки'],
  [/^EISDIR$/, 'это папка, а нужен файл'],
  [/^SQLITE_(NOTADB|CORRUPT)/, 'база данных повреждена'],
  [/^(E[A-Z]+$|SQLITE_(IOERR|BUSY))/, 'ошибка диска, проверьте его и свободное место'],
];

/** Words a failure of the disk as one line that begins with `what`. Others stay as they are. */
export function diskFailure(what: string, error: unknown): unknown {
  const code = codeOf(error) ?? '';
  const reason = REASONS.find(([codes]) => codes.test(code))?.[1];
  return reason ? new StartError(`${what}: ${reason} (${code}).`) : error;
}
