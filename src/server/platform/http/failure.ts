import type { RefusalReason } from '../../../contract/connections';
import type { WireFailure } from '../../../contract/failure';
import { figure, MAX_GUIDE_ENTRIES, MAX_PRODUCTS } from '../../../contract/limits';

const FAILURES = {
  invalid_request: [400, 'Не удалось разобрать запрос.'],
  invalid_json: [400, 'Тело запроса должно быть корректным JSON.'],
  connection_refused: [400, 'Сервис не принял подключение.'],
  price_needed: [400, 'У товара нет точной цены. Укажите её в заказе.'],
  unauthorized: [401, 'Войдите, чтобы продолжить.'],
  wrong_credentials: [401, 'Неверное имя или пароль.'],
  unknown_visitor: [401, 'Не удалось найти вашу переписку. Начните новый разговор.'],
  forbidden: [403, 'Это может сделать только владелец магазина.'],
  local_only: [403, 'Прилавок можно открыть только на том компьютере, где он запущен.'],
  foreign_origin: [403, 'Запросы со страниц других сайтов не принимаются.'],
  not_found: [404, 'Такого адреса нет.'],
  chat_not_found: [404, 'Чат не найден.'],
  message_not_found: [404, 'В этом чате нет такого сообщения.'],
  entry_not_found: [404, 'В Гиде нет такой записи или примера.'],
  product_not_found: [404, 'Такого товара нет. Возможно, его уже удалили.'],
  order_not_found: [404, 'Такого заказа нет.'],
  operator_not_found: [404, 'Такого сотрудника нет. Возможно, его уже удалили.'],
  backup_not_found: [404, 'Этой копии на сервере уже нет. Скачайте новую.'],
  import_not_found: [404, 'Этого файла на сервере уже нет. Загрузите его ещё раз.'],
  chat_taken: [409, 'У этого чата уже другой ответственный.'],
  chat_has_news: [409, 'В чате есть новое, чего вы ещё не видели. Сначала прочитайте.'],
  choice_needed: [409, 'Сначала выберите, что брать из файла.'],
  preview_stale: [
    409,
    'Пока вы смотрели предпросмотр, эти товары кто-то изменил. Проверьте обновлённый предпросмотр.',
  ],
  nothing_to_undo: [409, 'Отменить можно только последний импорт, и только один раз.'],
  account_needed: [409, 'Для этого нужна учётная запись. Создайте её в настройках.'],
  name_taken: [409, 'Сотрудник с таким именем уже есть. Выберите другое имя.'],
  last_owner: [
    409,
    'Это единственный владелец магазина. Сначала назначьте владельцем кого-то ещё.',
  ],
  backup_busy: [409, 'Резервная копия уже готовится или скачивается. Попробуйте чуть позже.'],
  duplicate_id: [409, 'В Гиде уже есть запись или пример с таким id.'],
  stale_version: [409, 'Кто-то уже сохранил другую версию. Ваши изменения не сохранены.'],
  setting_locked: [
    409,
    'Эта настройка задана в файле .env или в окружении сервера, и изменить её можно только там.',
  ],
  guide_full: [
    409,
    `В Гиде может быть не больше ${figure(MAX_GUIDE_ENTRIES)} записей и примеров. Удалите ненужные.`,
  ],
  catalogue_changed: [409, 'Каталог изменился после предпросмотра. Проверьте изменения ещё раз.'],
  catalogue_full: [
    409,
    `В каталоге может быть не больше ${figure(MAX_PRODUCTS)} товаров. Удалите ненужные.`,
  ],
  channel_unavailable: [409, 'Канал этого чата не подключён, сообщение не отправлено.'],
  body_too_large: [413, 'Запрос слишком большой.'],
  unsupported_media_type: [415, 'Тело запроса должно иметь тип application/json.'],
  unusable_file: [422, 'Не удалось прочитать файл.'],
  upgrade_required: [426, 'По этому адресу нужно подключаться через WebSocket.'],
  rate_limited: [429, 'Слишком много запросов. Попробуйте позже.'],
  internal: [500, 'На сервере произошла ошибка. Попробуйте ещё раз.'],
  backup_failed: [500, 'Не удалось подготовить резервную копию.'],
  storage_gone: [
    503,
    'Папку с данными удалили или заменили, и сервер ничего не сохраняет. Верните её на место или перезапустите Прилавок.',
  ],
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

/** A service has not accepted a connection. The message says what the owner can do about it. */
export class ConnectionRefused extends Failure {
  constructor(
    readonly reason: RefusalReason,
    message: string,
  ) {
    super('connection_refused', message);
  }

  override get body(): WireFailure {
    return { ...super.body, reason: this.reason };
  }
}
