import type { LlmProvider } from '../../../../contract/connections';

export const modelText = {
  title: 'Языковая модель',
  hint: 'Не обязательна. С ней ассистент понимает вопросы, заданные другими словами. Сообщения клиентов и записи Гида при этом уходят выбранному сервису.',
  provider: 'Сервис',
  baseUrl: 'Адрес сервиса',
  model: 'Модель',
  folder: 'Идентификатор каталога',
  apiKey: 'Ключ',
  keepKey: 'Оставьте пустым, чтобы не менять. Для другого адреса ключ нужно вставить заново',
  wording: 'Текст ответа',
  wordings: { stored: 'Слово в слово из Гида', model: 'Своими словами модели' },
  wordingHint:
    'В своих словах модели сверяются только числа и ссылки, поэтому она может ошибиться по смыслу.',
  timeout: 'Сколько ждать ответа, секунд',
  context: 'Размер контекста, токенов',
  contextHint:
    'Чем он больше, тем больше записей и товаров видит модель и тем дороже каждый ответ.',
  check: 'Проверить',
  question: 'Пробный вопрос',
  answer: 'Ответ модели',
  took: 'Время ответа',
  seconds: (ms: number): string => `${(Math.ceil(ms / 100) / 10).toLocaleString('ru')} с`,
  checkHint: 'Вопрос и цена для проверки выдуманы: клиентам модель отвечает по вашему Гиду.',
  pausedNotice: 'На паузе после восстановления из копии: ассистент пока отвечает без модели.',
  disconnectQuestion: 'Ассистент продолжит отвечать по Гиду без модели, а ключ будет удалён.',
};

interface Preset {
  title: string;
  hint: string;
  baseUrl: string;
  model: string;
}

export const PRESETS: Record<LlmProvider, Preset> = {
  yandex: {
    title: 'YandexGPT',
    hint: 'Создайте API-ключ в Yandex Cloud и скопируйте там же идентификатор каталога.',
    baseUrl: 'https://ai.api.cloud.yandex.net/v1',
    model: 'yandexgpt/latest',
  },
  deepseek: {
    title: 'DeepSeek',
    hint: 'Создайте ключ в личном кабинете DeepSeek и пополните счёт.',
    baseUrl: 'https://api.deepseek.com',
    model: 'deepseek-flash',
  },
  openai: {
    title: 'OpenAI',
    hint: 'Создайте ключ в личном кабинете OpenAI. Запросы из России сервис может не принять.',
    baseUrl: 'https://api.openai.com/v1',
    model: '',
  },
  ollama: {
    title: 'Ollama на этом компьютере',
    hint: 'Запустите Ollama рядом с Прилавком и укажите название скачанной модели. Ключ не нужен.',
    baseUrl: 'http://localhost:11434/v1',
    model: '',
  },
  other: {
    title: 'Другой',
    hint: 'Подойдёт любой сервис, совместимый с OpenAI. Адрес и название модели есть в его справке.',
    baseUrl: '',
    model: '',
  },
};
