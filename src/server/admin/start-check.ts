import { StartError } from '../platform/errors';
import { isLoopback } from '../platform/http/addresses';
import type { Db } from '../shop/schema/tables';
import { isSignInRequired } from '../shop/staff/store';
import type { Settings } from './settings';

export const NO_SIGN_IN_SCREEN =
  'при EXTENDED_API=off в приложении нет экрана входа, а с этой папкой данных вход обязателен';

const SHARED_ADDRESS =
  'Внимание: PUBLIC_URL задан, а TRUST_PROXY — нет. За прокси у всех посетителей будет один адрес, и чужие неверные пароли закроют вход всем операторам. Укажите адрес прокси, например TRUST_PROXY=127.0.0.1';

function settingThatOpensUp({ host, publicUrl, trustProxy }: Settings): string | undefined {
  if (!isLoopback(host)) return 'HOST';
  if (publicUrl) return 'PUBLIC_URL';
  return trustProxy.length > 0 ? 'TRUST_PROXY' : undefined;
}

/** Refuses settings that would let everybody in, or nobody, and warns of those that might. */
export async function requireSettingsFitAccounts(db: Db, settings: Settings): Promise<void> {
  if (await isSignInRequired(db)) {
    if (!settings.extendedApi) {
      throw new StartError(
        `Неверная настройка EXTENDED_API: ${NO_SIGN_IN_SCREEN}. Уберите настройку или укажите другой DATA_DIR.`,
      );
    }
    // Printed rather than logged, so that no LOG_LEVEL hides it.
    if (settings.publicUrl && settings.trustProxy.length === 0) console.warn(SHARED_ADDRESS);
    return;
  }
  const name = settingThatOpensUp(settings);
  if (!name) return;
  throw new StartError(
    `Неверная настройка ${name}: без учётных записей операторов сервер работает только на этом компьютере, а в папке ${settings.dataDir} их нет. Создайте первую в «Настройках», запустив сервер без ${name}, или командой prilavok operator add ИМЯ`,
  );
}
