// Telegram's descriptions are matched but never passed on: they are English, and may quote a URL.
import { GrammyError } from 'grammy';
import { MessengerFault } from '../messenger';
import { faultOf, faultOfStatus } from '../transport/faults';

const REFUSALS: [RegExp, string][] = [
  [
    /BUSINESS_PEER_USAGE_MISSING/,
    'Бот может отвечать от имени аккаунта только в течение 24 часов после сообщения клиента. Напишите из самого Telegram.',
  ],
  [
    /business[_ ]|BOT_ACCESS_FORBIDDEN/i,
    'Telegram не разрешает боту писать в этот чат от имени аккаунта. Проверьте в настройках Telegram, что бот подключён, может отвечать и видит этот чат.',
  ],
  [/blocked by the user/i, 'Клиент заблокировал бота.'],
  [/user is deactivated/i, 'Клиент удалил свой аккаунт в Telegram.'],
  [
    /chat not found|can't initiate/i,
    'Клиент ещё не писал этому боту, а первым бот писать не может.',
  ],
  [/file is too big/i, 'Telegram не отдаёт ботам файлы больше 20 МБ.'],
  [/file_id/i, 'В Telegram больше нет этого файла.'],
  [/PHOTO_|IMAGE_/, 'Telegram не принял фото: возможно, оно слишком большое или вытянутое.'],
];

const BAD_TOKEN = 'Telegram не принял токен бота.';
const WEBHOOK_SET =
  'У бота включён вебхук, и сообщения уходят другому сервису. Отключите бота от того сервиса или создайте нового.';
const OTHER_POLLER =
  'Сообщения этого бота забирает другая программа или вторая копия Прилавка. Остановите её или смените токен.';

export function telegramFault(error: unknown): MessengerFault {
  if (!(error instanceof GrammyError)) return faultOf(error);
  const { error_code: code, description, parameters } = error;
  // A token of the wrong shape gets 404.
  if (code === 401 || code === 404) return new MessengerFault('unauthorized', BAD_TOKEN);
  if (code === 409) {
    return new MessengerFault(
      'conflict',
      /webhook/i.test(description) ? WEBHOOK_SET : OTHER_POLLER,
    );
  }
  // It comes as a 400 that also names `file_id`, and passes.
  if (/temporarily unavailable/i.test(description)) {
    return new MessengerFault('unreachable', 'Файл в Telegram временно недоступен.');
  }
  const reason = REFUSALS.find(([cue]) => cue.test(description))?.[1];
  return reason
    ? new MessengerFault('refused', reason)
    : faultOfStatus(code, parameters.retry_after?.toString());
}
