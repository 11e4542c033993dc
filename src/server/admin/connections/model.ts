import type { ConnectionRequest } from '../../../contract/connection-requests';
import { LLM_TIMEOUT_MS } from '../../../contract/connections';
import type { LlmSettings } from '../../assistant/model/settings';
import { reachModel } from '../../assistant/model/trial';
import { ConnectionRefused, Failure } from '../../platform/http/failure';
import { isApiAddress, SECRET } from '../messenger-settings';
import type { Settings } from '../settings';

function fieldsOf(request: ConnectionRequest, stored: LlmSettings | undefined): LlmSettings {
  const all = { ...stored, ...request };
  const { model, wording = 'stored', timeoutMs = LLM_TIMEOUT_MS.usual, contextTokens } = all;
  const baseUrl = (all.baseUrl ?? '').replace(/(\/chat\/completions)?\/*$/, '');
  if (!isApiAddress(baseUrl)) {
    throw new ConnectionRefused(
      'field',
      'Укажите адрес сервиса без пароля и параметров, например http://localhost:11434/v1.',
    );
  }
  if (!model) throw new ConnectionRefused('field', 'Укажите название модели.');

  // A key, and the dialect that goes with it, belong to the address for which they were given.
  const { apiKey, provider = null } = baseUrl === stored?.baseUrl ? all : request;
  if (apiKey && !SECRET.test(apiKey)) {
    throw new ConnectionRefused(
      'token',
      'В ключе есть пробелы или русские буквы. Скопируйте его заново.',
    );
  }
  return { baseUrl, model, apiKey: apiKey || null, provider, wording, timeoutMs, contextTokens };
}

/** Resolves to what should be stored, once the model has answered. */
export async function setUpModel(
  request: ConnectionRequest,
  stored: LlmSettings | undefined,
  { llmLocks }: Settings,
  stopping: AbortSignal,
): Promise<{ fields: LlmSettings }> {
  for (const name of ['wording', 'timeoutMs', 'contextTokens'] as const) {
    const [given, locked] = [request[name], llmLocks[name]];
    if (given && locked && given !== locked) throw new Failure('setting_locked');
  }
  const fields = fieldsOf(request, stored);
  await reachModel({ ...fields, ...llmLocks }, stopping).catch((error: unknown) => {
    const needsKey =
      !fields.apiKey && error instanceof ConnectionRefused && error.reason === 'token';
    throw needsKey
      ? new ConnectionRefused('token', 'Этому сервису нужен ключ. Вставьте его.')
      : error;
  });
  return { fields };
}
