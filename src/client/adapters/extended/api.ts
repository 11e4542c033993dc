import * as z from 'zod/mini';
import { wireFailure } from '../../../contract/failure';
import { PAGE_SIZE } from '../../../contract/limits';
import type { Page } from '../../model/paged-list';
import { parseReply, type Http, type HttpRequest, type RefusalReader } from '../http/http';

interface PageRequest {
  path: string;
  query?: Record<string, string>;
  /** The `next` of the page before. */
  page: string | null;
  signal: AbortSignal;
}

/** Calls to our own server, whose replies are held to the contract. */
export interface Api {
  call<Value>(schema: z.ZodMiniType<Value>, request: HttpRequest): Promise<Value>;
  page<Item>(item: z.ZodMiniType<Item>, request: PageRequest): Promise<Page<Item>>;
}

/** A refusal names a field as the API does; an operator knows it by its label. */
const FIELD_LABELS = new Map([
  ['«title»', '«Заголовок»'],
  ['«content»', '«Содержание»'],
  ['«name»', '«Имя»'],
  ['«password»', '«Пароль»'],
  ['«note»', '«Заметка»'],
  ['«tags»', '«Теги»'],
  ['«query»', '«Запрос пользователя»'],
  ['«response»', '«Ответ бота»'],
]);

export const readRefusal: RefusalReader = (body) => {
  try {
    const { error, message, reason } = parseReply(body, wireFailure);
    return {
      code: error,
      reason,
      body: message.replace(/«\w+»/, (field) => FIELD_LABELS.get(field) ?? field),
    };
  } catch {
    // A proxy answered, not our server.
    return null;
  }
};

export function createApi(http: Http): Api {
  return {
    call: async (schema, request) => parseReply((await http(request)).text, schema),
    async page(item, { path, query, page, signal }) {
      const search = new URLSearchParams({
        limit: String(PAGE_SIZE),
        ...Object.fromEntries(new URLSearchParams(page ?? '')),
        ...query,
      });
      const { text, link } = await http({ path: `${path}?${search.toString()}`, signal });
      return {
        items: parseReply(text, z.array(item)),
        next: link?.match(/\?([^>]*)>; *rel="next"/)?.[1] ?? null,
      };
    },
  };
}

/** Has the browser fetch a file and write it straight to disk. */
export const download = (href: string): void =>
  Object.assign(document.createElement('a'), { href, download: '' }).click();
