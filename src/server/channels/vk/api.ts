import { z } from 'zod';
import { MessengerFault } from '../messenger';
import { faultOfStatus, unreadableReply } from '../transport/faults';
import type { Transport } from '../transport/transport';

export const apiVersion = '5.199';

export type VkApi = <T>(
  method: string,
  parameters: Record<string, string>,
  schema: z.ZodType<T>,
  options: { signal: AbortSignal; deadlineMs?: number },
) => Promise<T>;

const failure = z.object({ error: z.object({ error_code: z.number() }) });
const success = z.object({ response: z.unknown() });

const refusals: Record<number, string> = {
  7: 'У ключа доступа ВКонтакте не хватает прав.',
  15: 'У ключа доступа ВКонтакте не хватает прав.',
  900: 'Клиент в чёрном списке сообщества.',
  901: 'Клиент запретил сообщения от сообщества.',
  902: 'Настройки приватности клиента не позволяют ему написать.',
  914: 'Сообщение слишком длинное для ВКонтакте.',
};

/** A refusal with VK's own code, by which a caller may ask for less. */
export class VkRefusal extends MessengerFault {
  constructor(readonly code: number) {
    super('refused', refusals[code] ?? `ВКонтакте отклоняет запрос (код ${code}).`);
  }
}

/** Only the code is read: the rest of an error repeats the request's parameters. */
function faultOfCode(code: number): MessengerFault {
  switch (code) {
    case 5:
    case 27:
      return new MessengerFault('unauthorized', 'ВКонтакте не принимает ключ.');
    case 6:
    case 32:
      return new MessengerFault('throttled', 'ВКонтакте просит подождать.', 1000);
    case 9:
    case 29:
      return new MessengerFault('throttled', 'ВКонтакте временно ограничивает отправку.', 60_000);
    case 43:
      return new MessengerFault('unreachable', 'Сообщения ВКонтакте временно недоступны.');
    case 1:
    case 10:
    case 36:
      return new MessengerFault('uncertain', `Сбой на стороне ВКонтакте (код ${code}).`);
    default:
      return new VkRefusal(code);
  }
}

export function createVkApi(transport: Transport, apiRoot: string, token: string): VkApi {
  return async (method, parameters, schema, { signal, deadlineMs }) => {
    const body = new URLSearchParams({ ...parameters, access_token: token, v: apiVersion });
    const url = `${apiRoot}/${method}`;
    const reply = await transport.request({ url, body, deadlineMs }, signal);
    if (reply.status !== 200) throw faultOfStatus(reply.status, reply.retryAfter);
    const error = failure.safeParse(reply.body).data?.error;
    if (error) throw faultOfCode(error.error_code);
    const parsed = schema.safeParse(success.safeParse(reply.body).data?.response);
    if (!parsed.success) throw unreadableReply();
    return parsed.data;
  };
}
