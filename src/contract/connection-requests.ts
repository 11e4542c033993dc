// What `PUT /api/connections/{name}` accepts. See `requests.ts` for how errors are worded.
import * as z from 'zod/mini';
import { LLM_PROVIDERS, LLM_TIMEOUT_MS, LLM_WORDINGS } from './connections';
import { figure } from './limits';
import { flag, text } from './requests';

const { min, max } = LLM_TIMEOUT_MS;
const TIMEOUT = `должно быть целым числом от ${min} до ${figure(max)}`;
const oneOf = (values: readonly string[]): string => `должно быть одним из: ${values.join(', ')}`;

const line = text(2_000).check(z.trim());

/** A field that is left out keeps its value, and null or an empty string removes it. */
export const connectionRequest = z.partial(
  z.object({
    token: line,
    proxy: z.nullable(line),
    /** Telegram and MAX: removes another service's webhook. */
    takeOver: flag,
    /** MAX: a root certificate in PEM form. */
    certificate: z.nullable(text(20_000).check(z.trim())),
    /** VK, should it not name the token's community itself. */
    groupId: line,
    phoneNumberId: line,
    wabaId: line,
    appSecret: line,
    verifyToken: line,
    baseUrl: line,
    model: text(200).check(z.trim()),
    apiKey: z.nullable(line),
    provider: z.nullable(z.enum(LLM_PROVIDERS, oneOf(LLM_PROVIDERS))),
    wording: z.enum(LLM_WORDINGS, oneOf(LLM_WORDINGS)),
    timeoutMs: z.int(TIMEOUT).check(z.refine((ms) => ms >= min && ms <= max, TIMEOUT)),
  }),
);
export type ConnectionRequest = z.infer<typeof connectionRequest>;
