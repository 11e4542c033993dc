// Puts one made-up question to a model, as the assistant would, and words what goes wrong.
import type { RefusalReason, WireModelCheck } from '../../../contract/connections';
import { ConnectionRefused } from '../../platform/http/failure';
import { startDeadline } from '../../platform/timers';
import type { Entry } from '../engine';
import { createModelClient } from './model-client';
import { buildPrompt } from './prompt';
import { ModelFault, readReply } from './reply';
import type { LlmSettings } from './settings';

const QUESTION = 'Сколько стоит привезти заказ?';
const ENTRY: Entry = {
  id: 'delivery',
  kind: 'record',
  subject: 'Доставка',
  body: 'Доставка по городу стоит 350 рублей.',
  tags: [],
  isSample: true,
  dates: null,
  replaces: [],
  editedAt: 0,
};

const ANOTHER_MODEL = 'Пока это так, ассистент обходится без неё. Выберите другую модель.';
const WRONG_ADDRESS =
  'По этому адресу отвечает не языковая модель. Проверьте адрес: обычно он заканчивается на /v1.';

/** By a fault's code. A provider's own words are never passed on, since they may quote the key. */
const CURES: Record<string, [RefusalReason, string]> = {
  timeout: [
    'unreachable',
    'Модель не ответила вовремя. Повторите или дайте ей больше времени в разделе «Дополнительно».',
  ],
  network: [
    'unreachable',
    'Не удалось связаться с сервисом. Проверьте адрес и интернет, а если модель на вашем компьютере, то запущена ли она.',
  ],
  http_401: [
    'token',
    'Сервис не принял ключ (код 401). Скопируйте ключ целиком или создайте новый.',
  ],
  http_402: ['rights', 'На счёте в сервисе закончились деньги (код 402). Пополните его.'],
  http_403: [
    'rights',
    'Сервис отказал в доступе (код 403). У ключа нет прав на эту модель, или сервис не работает в вашей стране.',
  ],
  http_404: ['field', 'Сервис не нашёл такую модель (код 404). Проверьте её название и адрес.'],
  http_429: [
    'other',
    'Сервис просит подождать (код 429): запросов слишком много или исчерпан лимит. Проверьте счёт и повторите позже.',
  ],
  provider_error: ['other', 'Сервис ответил ошибкой. Проверьте название модели и счёт в сервисе.'],
};

function refusalOf(code: string): ConnectionRefused {
  const status = Number(/^http_(\d+)$/.exec(code)?.[1]);
  const otherwise: [RefusalReason, string] =
    status >= 500
      ? ['unreachable', `Сбой на стороне сервиса (код ${status}). Повторите позже.`]
      : status
        ? [
            'field',
            `Сервис отклонил запрос (код ${status}). Проверьте название модели и тот ли сервис выбран.`,
          ]
        : ['field', WRONG_ADDRESS];
  return new ConnectionRefused(...(CURES[code] ?? otherwise));
}

/** Resolves to a completion, whatever is in it. Otherwise the service has refused. */
export async function reachModel(settings: LlmSettings, signal: AbortSignal): Promise<unknown> {
  const question = { text: QUESTION, turns: [], today: '2026-03-02', guide: [ENTRY] };
  const { messages } = buildPrompt(
    question,
    { entries: [ENTRY], products: [], takesOrders: false, order: null },
    { wording: 'model' },
  );
  const deadline = startDeadline(settings.timeoutMs, signal);
  try {
    const reply = await createModelClient(settings)(messages, deadline.signal);
    const { error, choices } = Object(reply) as { error?: unknown; choices?: unknown };
    if (error || !Array.isArray(choices))
      throw new ModelFault(error ? 'provider_error' : 'malformed');
    return reply;
  } catch (error) {
    if (!(error instanceof ModelFault)) throw error;
    throw refusalOf(deadline.signal.aborted ? 'timeout' : error.code);
  } finally {
    deadline.abort();
  }
}

function answerIn(completion: unknown): string | null {
  try {
    return readReply(completion).answer;
  } catch {
    throw new ConnectionRefused(
      'other',
      `Модель отвечает, но не в том виде, в каком её просят. ${ANOTHER_MODEL}`,
    );
  }
}

/** Rejects unless the assistant could use what the model says. */
export async function tryModel(
  settings: LlmSettings,
  signal: AbortSignal,
): Promise<WireModelCheck> {
  const began = performance.now();
  const answer = answerIn(await reachModel(settings, signal));
  if (answer === null) {
    throw new ConnectionRefused(
      'other',
      'Модель отвечает, но не нашла ответа на простой пробный вопрос. Выберите модель посильнее.',
    );
  }
  return {
    question: QUESTION,
    answer: settings.apiKey ? answer.replaceAll(settings.apiKey, '…') : answer,
    ms: Math.round(performance.now() - began),
  };
}
