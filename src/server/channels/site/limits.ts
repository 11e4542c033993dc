import type { RateLimitOptions } from '@fastify/rate-limit';
import { Failure } from '../../platform/http/failure';

// These two count after validation, so a refused request uses none of the allowance.

export const newVisitorsLimit: RateLimitOptions = {
  hook: 'preHandler',
  max: 60,
  timeWindow: '1 hour',
  errorResponseBuilder: (_request, { max }) =>
    new Failure(
      'rate_limited',
      `С одного адреса можно начать не больше ${max} разговоров в час. Попробуйте позже.`,
    ),
};

export const messagesLimit: RateLimitOptions = {
  hook: 'preHandler',
  max: 30,
  timeWindow: '1 minute',
  errorResponseBuilder: (_request, { max }) =>
    new Failure(
      'rate_limited',
      `Можно отправить не больше ${max} сообщений в минуту. Подождите немного.`,
    ),
};

/** Counts before the file is read, so a refused file counts too: judging it is the cost. */
export const uploadsLimit: RateLimitOptions = {
  hook: 'preHandler',
  max: 10,
  timeWindow: '1 minute',
  errorResponseBuilder: (_request, { max }) =>
    new Failure(
      'rate_limited',
      `Можно загрузить не больше ${max} фото в минуту. Подождите немного.`,
    ),
};
