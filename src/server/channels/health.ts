// Decides when a messenger counts as down, and says why.
import type { FastifyBaseLogger } from 'fastify';
import type { ShopJournal, Tx } from '../shop/events';
import { announceShop, readShop } from '../shop/settings/store';
import { MessengerFault, type MessengerName } from './messenger';

/** Lists exactly these messengers. Those in `fresh` begin well; the others keep their trouble. */
export async function listMessengers(tx: Tx, names: string[], fresh: string[]): Promise<void> {
  const before = JSON.stringify((await readShop(tx.db)).channels);
  await tx.db.deleteFrom('messenger_health').where('name', 'not in', names).execute();
  for (const name of fresh) {
    await tx.db.replaceInto('messenger_health').values({ name, trouble: null }).execute();
  }
  if (JSON.stringify((await readShop(tx.db)).channels) !== before) await announceShop(tx);
}

/** Resolves to whether that changed anything. */
export async function setTrouble(tx: Tx, name: string, trouble: string | null): Promise<boolean> {
  const { numUpdatedRows } = await tx.db
    .updateTable('messenger_health')
    .set({ trouble })
    .where('name', '=', name)
    .where('trouble', 'is not', trouble)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** No call rejects. */
export interface Health {
  worked(): Promise<void>;
  failed(error: unknown): Promise<void>;
  /** Says whether a webhook's signature was right. */
  signatureChecked(hasPassed: boolean): Promise<void>;
}

interface Options {
  name: MessengerName;
  journal: ShopJournal;
  log: Pick<FastifyBaseLogger, 'info' | 'warn' | 'error'>;
}

const TOKEN_SETTINGS: Record<MessengerName, string> = {
  telegram: 'TELEGRAM_BOT_TOKEN',
  max: 'MAX_BOT_TOKEN',
  vk: 'VK_TOKEN, его права и VK_GROUP_ID',
  whatsapp: 'WHATSAPP_TOKEN',
};

const SECRET_SETTINGS: Partial<Record<MessengerName, string>> = {
  max: 'MAX_WEBHOOK_SECRET',
  whatsapp: 'WHATSAPP_APP_SECRET',
};
const BAD_SIGNATURES_TO_REPORT = 3;

const wrongSecret = (name: MessengerName): string =>
  `Сообщения приходят с неверной подписью. Проверьте ${SECRET_SETTINGS[name] ?? 'секрет вебхука'} и перезапустите Прилавок.`;

/** `after` is how many failures in a row make it worth telling the operator. */
function diagnose(name: MessengerName, error: unknown): { trouble: string; after: number } {
  if (!(error instanceof MessengerFault)) {
    return { trouble: 'Не удаётся принять сообщения из-за сбоя на нашем сервере.', after: 3 };
  }
  switch (error.kind) {
    case 'unauthorized':
      return {
        trouble: `Токен не подходит. Проверьте ${TOKEN_SETTINGS[name]} и перезапустите Прилавок.`,
        after: 1,
      };
    case 'conflict':
      // One is usual just after a restart, while the last process's poll is still open.
      return {
        trouble:
          'Сообщения этого бота забирает другая программа. Остановите её или отключите её вебхук.',
        after: 2,
      };
    case 'refused':
    case 'throttled':
      return { trouble: error.message, after: 3 };
    case 'unreachable':
      return { trouble: `Мессенджер не отвечает. ${error.message}`, after: 3 };
    case 'uncertain':
      return { trouble: 'Мессенджер не отвечает.', after: 3 };
  }
}

export function createHealth({ name, journal, log }: Options): Health {
  let failures = 0;
  let callTrouble: string | null = null;
  let badSignatures = 0;
  /** Once it is, a bad signature is a stranger's and says nothing about the channel. */
  let isSecretProven = false;
  const seemsSecretWrong = (): boolean =>
    !isSecretProven && badSignatures >= BAD_SIGNATURES_TO_REPORT;

  const publish = (): Promise<void> =>
    journal
      .write(async (tx) => {
        const trouble = callTrouble ?? (seemsSecretWrong() ? wrongSecret(name) : null);
        if (!(await setTrouble(tx, name, trouble))) return;
        await announceShop(tx);
        tx.afterCommit(() => {
          if (trouble === null) log.info({ messenger: name }, 'Messenger is back');
          else log.warn({ messenger: name, trouble }, 'Messenger is down');
        });
      })
      .catch((err: unknown) => log.error({ messenger: name, err }, 'Health was not recorded'));

  return {
    worked() {
      failures = 0;
      callTrouble = null;
      return publish();
    },

    async failed(error) {
      failures += 1;
      if (error instanceof MessengerFault) {
        log.info({ messenger: name, fault: error.kind }, 'Messenger call failed');
      } else log.error({ messenger: name, err: error }, 'Messenger fault');
      const { trouble, after } = diagnose(name, error);
      if (failures < after) return;
      callTrouble = trouble;
      await publish();
    },

    async signatureChecked(hasPassed) {
      const seemedWrong = seemsSecretWrong();
      if (hasPassed) isSecretProven = true;
      else badSignatures += 1;
      if (seemsSecretWrong() !== seemedWrong) await publish();
    },
  };
}
