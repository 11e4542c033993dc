// What `/api/connections` accepts. See `requests.ts` for how errors are worded.
import * as z from 'zod/mini';
import { LLM_CONTEXT_TOKENS, LLM_PROVIDERS, LLM_TIMEOUT_MS, LLM_WORDINGS } from './connections';
import { figure } from './limits';
import { flag, text } from './requests';

function wholeNumber({ min, max }: { min: number; max: number }) {
  const error = `должно быть целым числом от ${figure(min)} до ${figure(max)}`;
  return z.int(error).check(z.refine((value) => value >= min && value <= max, error));
}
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
    timeoutMs: wholeNumber(LLM_TIMEOUT_MS),
    contextTokens: wholeNumber(LLM_CONTEXT_TOKENS),
  }),
);
export type ConnectionRequest = z.infer<typeof connectionRequest>;

const DECISIONS = ['approved', 'declined'] as const;

export const personalAccountPatch = z.partial(
  z.object({ approval: z.enum(DECISIONS, oneOf(DECISIONS)), aiEnabled: flag }),
);
export type PersonalAccountPatch = z.infer<typeof personalAccountPatch>;
