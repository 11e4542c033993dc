import type { Failure } from '../../../model/failure';
import { describeFailure } from '../../../model/failure.text';
import type { Toast } from '../../../model/ports/browser';

export const chatListText = {
  label: 'Список чатов',
  filters: 'Фильтр чатов',
  views: { waiting: 'Ждут ответа', mine: 'Мои', open: 'В работе', all: 'Все' },
  tools: 'Фильтры и выбор чатов',
  personal: 'Личный',
  assignee: 'Ведёт',
  loading: 'Загрузка чатов...',
  error: 'Не удалось загрузить чаты',
  retry: 'Повторить',
  empty: 'Нет доступных чатов',
  emptyHint: 'Чат появится здесь, как только клиент напишет.',
  noMatches: 'Нет чатов, соответствующих поиску',
  noMatchesHint: 'Попробуйте написать иначе или короче.',
  showDemo: 'Показать демо-чаты',
  noMessages: 'Нет сообщений',
  speakers: { customer: null, assistant: 'AI', operator: 'Оператор' },
  unsent: 'Не отправлено',
  unsure: 'Отправка не подтверждена',
  undelivered: (count: number): string => (count > 1 ? `Не доставлено: ${count}` : 'Не доставлено'),
  aiSwitch: (chatName: string): string => `AI в чате ${chatName}`,
  unread: 'Непрочитанных:',
  waiting: 'Ждёт ответа',
  reason: (failure: Failure): string =>
    describeFailure(failure, 'Не удалось загрузить список чатов'),
};

export const chatListToasts = {
  loadFailed: (failure: Failure): Toast => ({
    tone: 'negative',
    title: 'Ошибка загрузки',
    text: chatListText.reason(failure),
  }),
  retrying: {
    tone: 'neutral',
    title: 'Повторная загрузка',
    text: 'Пытаемся загрузить данные снова...',
  } satisfies Toast,
  aiSaved: (aiEnabled: boolean): Toast => ({
    tone: 'positive',
    title: aiEnabled ? 'AI включен' : 'AI выключен',
    text: `AI-ассистент ${aiEnabled ? 'включен' : 'выключен'} для этого чата`,
  }),
  aiFailed: {
    tone: 'negative',
    title: 'Ошибка',
    text: 'Не удалось изменить настройки AI',
  } satisfies Toast,
};
