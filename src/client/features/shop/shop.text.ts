import type { Toast } from '../../model/ports/browser';

export const shopText = {
  samples: 'Пример данных.',
  samplesNotice: 'Чаты вымышлены, ассистент отвечает по примерам из Гида.',
  writeAsCustomer: 'Написать как клиент',
  removeSamples: 'Удалить примеры',
  channelDown: (name: string): string => `Нет связи с ${name}.`,
  channelDownNotice: 'Ответы ждут в очереди, Прилавок переподключится сам.',
  stopAssistant: 'Остановить ассистента во всех чатах',
  assistantStopped: 'Ассистент остановлен во всех чатах.',
  assistantStoppedNotice: 'Клиентам отвечают только операторы.',
  startAssistant: 'Запустить ассистента',
  startEverywhere: 'Включить ассистента во всех чатах',
  samplesFailed: 'Не удалось удалить примеры',
  assistantFailed: 'Не удалось переключить ассистента',
};

export const samplesRemovedToast: Toast = {
  tone: 'positive',
  title: 'Примеры удалены',
  text: 'Всё, что вы успели изменить, осталось на месте.',
};
