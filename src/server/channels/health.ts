// Tells operators what is wrong with a messenger, and whether their replies still go.
import type { FastifyBaseLogger } from 'fastify';
import type { ShopJournal, Tx } from '../shop/events';
import { announceShop, readShop } from '../shop/settings/store';
import { MessengerFault, type Messenger, type MessengerName, type Profile } from './messenger';
import { updateProfile } from './profiles';
import { UNKNOWN_AUTHORITY } from './transport/faults';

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
async function setTrouble(tx: Tx, name: string, trouble: string | null, canSend: boolean) {
  const can_send = canSend ? 1 : 0;
  const { numUpdatedRows } = await tx.db
    .updateTable('messenger_health')
    .set({ trouble, can_send })
    .where('name', '=', name)
    .where((eb) => eb('trouble', 'is not', trouble).or('can_send', '!=', can_send))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** No call rejects. */
export interface Health {
  /** Says why the messenger is down altogether, or with null that it is back. */
  linkChanged(fault: MessengerFault | null): Promise<void>;
  /** Stores what the disk has refused, if anything. */
  catchUp(): Promise<void>;
  /** Stores the account's name and link, if they have changed. */
  identified(profile: Profile): Promise<void>;
  received(): Promise<void>;
  failedToReceive(error: unknown): Promise<void>;
  /** Says whether a webhook's signature was right. */
  signatureChecked(hasPassed: boolean): Promise<void>;
}

type Subject = Pick<Messenger, 'name' | 'isFromPage'>;

interface Options {
  messenger: Subject;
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

const IN_SETTINGS = 'в «Настройках», в разделе «Каналы»';

/** Where the owner gets another, in the words of that messenger's card. */
const NEW_TOKEN: Record<MessengerName, string> = {
  telegram: 'Токен бота больше не действует. Получите новый у @BotFather',
  max: 'Токен бота больше не действует. Скопируйте новый из настроек бота',
  vk: 'Ключ доступа больше не действует или ему не хватает прав. Создайте новый в сообществе',
  whatsapp: 'Токен истёк или отозван. Создайте постоянный токен системного пользователя',
};

function wrongSecret({ name, isFromPage }: Subject): string {
  const onPage =
    name === 'whatsapp' ? 'Вставьте секрет приложения заново' : 'Подключите бота заново';
  const cure = isFromPage
    ? `${onPage} ${IN_SETTINGS}`
    : `Проверьте ${SECRET_SETTINGS[name] ?? 'секрет вебхука'} и перезапустите Прилавок`;
  return `Сообщения приходят с неверной подписью. ${cure}.`;
}

function certificateCure({ name, isFromPage }: Subject): string {
  if (!isFromPage) {
    return 'Если это Минцифры, укажите путь к его корневому сертификату в NODE_EXTRA_CA_CERTS.';
  }
  return `${name === 'max' ? 'Вставьте сертификат Минцифры' : 'Проверьте прокси'} ${IN_SETTINGS}.`;
}

function diagnose(messenger: Subject, error: unknown): string {
  if (error === UNKNOWN_AUTHORITY) {
    return `${UNKNOWN_AUTHORITY.message} ${certificateCure(messenger)}`;
  }
  if (!(error instanceof MessengerFault)) {
    return 'Не удаётся принять сообщения из-за сбоя на нашем сервере.';
  }
  switch (error.kind) {
    case 'unauthorized':
      return messenger.isFromPage
        ? `${NEW_TOKEN[messenger.name]}, затем нажмите «Изменить» в карточке канала и вставьте его.`
        : `Токен не подходит. Проверьте ${TOKEN_SETTINGS[messenger.name]} и перезапустите Прилавок.`;
    case 'conflict':
      return 'Сообщения этого бота забирает другая программа. Остановите её или отключите её вебхук.';
    case 'refused':
    case 'throttled':
      return error.message;
    case 'unreachable':
      return `Мессенджер не отвечает. ${error.message}`;
    case 'uncertain':
      return 'Мессенджер не отвечает.';
  }
}

/**
 * How many failures to receive, in a row, are worth telling. One conflict is usual after a restart,
 * while the last process's poll is open. By the third of any other, the link knows if all is down.
 */
const failuresToReport = (error: unknown): number =>
  error instanceof MessengerFault && error.kind === 'conflict' ? 2 : 3;

export function createHealth({ messenger, journal, log }: Options): Health {
  const { name } = messenger;
  let storedProfile: string | undefined;
  let linkTrouble: string | null = null;
  let failures = 0;
  let receivingTrouble: string | null = null;
  let isBehind = false;
  let badSignatures = 0;
  /** Once it is, a bad signature is a stranger's and says nothing about the channel. */
  let isSecretProven = false;
  const seemsSecretWrong = (): boolean =>
    !isSecretProven && badSignatures >= BAD_SIGNATURES_TO_REPORT;

  const publish = (): Promise<void> =>
    journal
      .write(async (tx) => {
        isBehind = false;
        const trouble =
          linkTrouble ?? receivingTrouble ?? (seemsSecretWrong() ? wrongSecret(messenger) : null);
        if (!(await setTrouble(tx, name, trouble, linkTrouble === null))) return;
        await announceShop(tx);
        tx.afterCommit(() => {
          if (trouble === null) log.info({ messenger: name }, 'Messenger is back');
          else log.warn({ messenger: name, trouble }, 'Messenger is down');
        });
      })
      .catch((err: unknown) => {
        isBehind = true;
        log.error({ messenger: name, err }, 'Health was not recorded');
      });

  return {
    linkChanged(fault) {
      linkTrouble = fault && diagnose(messenger, fault);
      // Receiving failed for the same cause, and now begins anew.
      if (!fault) [failures, receivingTrouble] = [0, null];
      return publish();
    },

    async catchUp() {
      if (isBehind) await publish();
    },

    async identified(profile) {
      if (storedProfile === JSON.stringify(profile)) return;
      storedProfile = JSON.stringify(profile);
      await journal
        .write((tx) => updateProfile(tx, name, profile))
        // The next check tries again.
        .catch(() => (storedProfile = undefined));
    },

    received() {
      [failures, receivingTrouble] = [0, null];
      return publish();
    },

    async failedToReceive(error) {
      failures += 1;
      if (error instanceof MessengerFault) {
        log.info({ messenger: name, fault: error.kind }, 'Messenger call failed');
      } else log.error({ messenger: name, err: error }, 'Messenger fault');
      if (failures < failuresToReport(error)) return;
      receivingTrouble = diagnose(messenger, error);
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
