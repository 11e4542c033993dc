import type { WireFailure } from '../../../contract/failure';
import { figure, MAX_GUIDE_ENTRIES } from '../../../contract/limits';

const FAILURES = {
  invalid_request: [400, 'Не удалось разобрать запрос.'],
  invalid_json: [400, 'Тело запроса должно быть корректным JSON.'],
  unauthorized: [401, 'Войдите, чтобы продолжить.'],
  wrong_credentials: [401, 'Неверное имя или пароль.'],
  unknown_visitor: [401, 'Не удалось найти вашу переписку. Начните новый разговор.'],
  local_only: [403, 'Прилавок можно открыть только на том компьютере, где он запущен.'],
  foreign_origin: [403, 'Запросы со страниц других сайтов не принимаются.'],
  not_found: [404, 'Такого адреса нет.'],
  chat_not_found: [404, 'Чат не найден.'],
  message_not_found: [404, 'В этом чате нет такого сообщения.'],
  entry_not_found: [404, 'В Гиде нет такой записи или примера.'],
  duplicate_id: [409, 'В Гиде уже есть запись или пример с таким id.'],
  stale_version: [409, 'Кто-то уже сохранил другую версию. Ваши изменения не сохранены.'],
  guide_full: [
    409,
    `В Гиде может быть не больше ${figure(MAX_GUIDE_ENTRIES)} записей и примеров. Удалите ненужные.`,
  ],
  channel_unavailable: [409, 'Канал этого чата не подключён, сообщение не отправлено.'],
  body_too_large: [413, 'Запрос слишком большой.'],
  unsupported_media_type: [415, 'Тело запроса должно иметь тип application/json.'],
  upgrade_required: [426, 'По этому адресу нужно подключаться через WebSocket.'],
  rate_limited: [429, 'Слишком много запросов. Попробуйте позже.'],
  internal: [500, 'На сервере произошла ошибка. Попробуйте ещё раз.'],
  storage_full: [507, 'На диске сервера закончилось место, изменения не сохранены.'],
} as const;

export type FailureCode = keyof typeof FAILURES;

/** A refusal to show the caller. Its code is part of the API; its sentence may change. */
export class Failure extends Error {
  readonly statusCode: number;

  constructor(
    readonly code: FailureCode,
    message: string = FAILURES[code][1],
  ) {
    super(message);
    this.statusCode = FAILURES[code][0];
  }

  get body(): WireFailure {
    return { error: this.code, message: this.message };
  }
}
