import type { MessengerName } from '../../../../contract/connections';
import type { Connection } from '../../../model/ports/connections';

export const channelsText = {
  loading: 'Загрузка подключений...',
  failed: 'Не удалось загрузить подключения',
  stale: 'Сведения могли устареть.',
  ownerOnly: 'Подключить может владелец магазина.',
  connect: 'Подключить',
  save: 'Сохранить',
  cancel: 'Отмена',
  disconnect: 'Отключить',
  resume: 'Включить',
  recheck: 'Проверить снова',
  more: 'Дополнительно',
  keepSecret: 'Оставьте пустым, чтобы не менять',
  pausedNotice:
    'На паузе после восстановления из копии. Включайте, только если прежний Прилавок больше не работает: иначе эта копия станет забирать его сообщения.',
  disconnectTitle: (title: string): string => `Отключить: ${title}?`,
  disconnectQuestion:
    'Переписка останется. Новые сообщения приходить перестанут, а ответить клиентам будет нельзя, пока вы не подключите его снова.',
  takeOverTitle: 'Бот занят другим сервисом',
  takeOver: 'Забрать бота',
  leave: 'Оставить как есть',

  link: 'Ссылка для клиентов',
  noLink: 'Мессенджер её не сообщил',
  qr: (link: string): string => `QR-код ссылки ${link}`,
  lastMessage: 'Последнее сообщение',
  noMessages: 'Пока не было',
  tryIt:
    'Откройте ссылку или наведите камеру на код и напишите что-нибудь: сообщение появится в «Чатах».',

  proxy: 'Прокси',
  proxyHint: 'Нужен, если мессенджер у вас заблокирован. Например: socks5://имя:пароль@адрес:1080',
  newProxy: 'Новый прокси',
  dropProxy: (proxy: string): string => `Убрать прокси ${proxy}`,
  certificate: 'Корневой сертификат Минцифры',
  certificateHint:
    'Скачайте его на gosuslugi.ru/crt, откройте в Блокноте и вставьте весь текст. Прилавок будет доверять ему только для MAX.',
  dropCertificate: 'Убрать сохранённый сертификат',
  groupId: 'Номер сообщества',
  groupIdHint: 'Обычно не нужен: Прилавок найдёт сообщество сам',
  phoneNumberId: 'Идентификатор номера (Phone number ID)',
  wabaId: 'Идентификатор аккаунта (WhatsApp Business Account ID)',
  required: 'Заполните это поле.',
  appSecret: 'Секрет приложения (App secret)',

  needsAddress: 'WhatsApp нужен публичный адрес.',
  needsAddressCure:
    'Он доставляет сообщения только на сервер, который открывается из интернета по HTTPS, а у этого Прилавка такого адреса нет. Без него сообщения приходить не будут. Попросите того, кто устанавливал Прилавок, настроить адрес (PUBLIC_URL).',
  webhookSteps:
    'В приложении Meta откройте WhatsApp → Configuration, вставьте адрес и маркер и подпишитесь на поле messages. Затем переведите приложение в режим Live.',
  webhookUrl: 'Адрес вебхука (Callback URL)',
  verifyToken: 'Маркер (Verify token)',
  ownVerifyToken: 'Тот, что вы задали сами',
};

export const STATES: Record<Connection['state'], string> = {
  off: 'Не подключено',
  connected: 'Подключено',
  trouble: 'Не работает',
  paused: 'На паузе',
};

interface Guide {
  /** What the shop has there. */
  account: string;
  token: string;
  steps: string[];
}

/** An `@name` or an address in a step becomes a link. */
export const GUIDES: Record<MessengerName, Guide> = {
  telegram: {
    account: 'Бот',
    token: 'Токен бота',
    steps: [
      'Откройте в Telegram @BotFather и отправьте ему /newbot.',
      'Придумайте боту название и имя, которое заканчивается на bot.',
      'Скопируйте токен из ответа и вставьте сюда.',
    ],
  },
  max: {
    account: 'Бот',
    token: 'Токен бота',
    steps: [
      'Создайте бота по инструкции на dev.max.ru. Это доступно компаниям, ИП и самозанятым.',
      'Дождитесь, когда бот пройдёт модерацию.',
      'Скопируйте токен из настроек бота и вставьте сюда.',
    ],
  },
  vk: {
    account: 'Сообщество',
    token: 'Ключ доступа',
    steps: [
      'В своём сообществе откройте «Управление» и найдите «Работа с API».',
      'Создайте ключ и разрешите ему управление сообществом, сообщения и фотографии.',
      'Вставьте ключ сюда. Сообщения сообщества Прилавок включит сам.',
    ],
  },
  whatsapp: {
    account: 'Профиль',
    token: 'Постоянный токен',
    steps: [
      'На developers.facebook.com создайте бизнес-приложение, добавьте в него WhatsApp и номер магазина.',
      'Создайте системному пользователю постоянный токен с правами whatsapp_business_messaging и whatsapp_business_management.',
      'Заполните поля. Затем здесь появятся адрес и маркер, которые нужно указать в приложении.',
    ],
  },
};
