import { failureOf, type Failure } from './failure';
import type { Toast } from './ports/browser';

/** The specification's wording of a failure. */
export function describeFailure(failure: Failure, fallback = 'Что-то пошло не так'): string {
  switch (failure.kind) {
    case 'network':
      return 'Неизвестная ошибка сети';
    case 'http':
      return `Ошибка запроса: ${failure.status} ${failure.statusText}. ${failure.body}`.trimEnd();
    case 'unparseable':
      return `Ошибка парсинга ответа: ${failure.detail}`;
    case 'malformed':
      return 'Неверный формат данных от API';
    case 'unexpected':
      return fallback;
  }
}

/** Why an operator's action failed: our server's own sentence where there is one. */
export function explainFailure(failure: Failure): string {
  if (failure.kind === 'network') return 'Нет связи с сервером.';
  return failure.kind === 'http' && failure.code !== null ? failure.body : describeFailure(failure);
}

export const failureToast = (title: string, error: unknown): Toast => ({
  tone: 'negative',
  title,
  text: explainFailure(failureOf(error)),
});
