// The shop's messengers and its language model: `GET /api/connections`. Nothing here is a secret.
import * as z from 'zod/mini';

export const MESSENGER_NAMES = ['telegram', 'max', 'vk', 'whatsapp'] as const;
export type MessengerName = (typeof MESSENGER_NAMES)[number];

export const CONNECTION_NAMES = [...MESSENGER_NAMES, 'model'] as const;
export type ConnectionName = (typeof CONNECTION_NAMES)[number];

export const LLM_PROVIDERS = ['openai', 'ollama', 'yandex', 'deepseek', 'other'] as const;
export type LlmProvider = (typeof LLM_PROVIDERS)[number];
export const LLM_WORDINGS = ['stored', 'model'] as const;
export const LLM_TIMEOUT_MS = { min: 100, usual: 10_000, max: 300_000 };
/** The usual is Ollama's default. Past it, Ollama cuts the prompt without a word. */
export const LLM_CONTEXT_TOKENS = { min: 4_096, usual: 4_096, max: 200_000 };

/** The `reason` of a `connection_refused`. */
export type RefusalReason =
  'token' | 'rights' | 'webhook' | 'unreachable' | 'certificate' | 'field' | 'other';

const options = z.object({
  /** Without its user and password. */
  proxy: z.optional(z.string()),
  hasCertificate: z.optional(z.boolean()),
  /** Where the messenger must post. Absent while the server has no public HTTPS address. */
  webhookUrl: z.optional(z.string()),
  /** Only one that this server made up, for the owner to give to Meta. */
  verifyToken: z.optional(z.string()),
  phoneNumberId: z.optional(z.string()),
  wabaId: z.optional(z.string()),
  provider: z.optional(z.enum(LLM_PROVIDERS)),
  baseUrl: z.optional(z.string()),
  hasKey: z.optional(z.boolean()),
  wording: z.optional(z.enum(LLM_WORDINGS)),
  timeoutMs: z.optional(z.number()),
  contextTokens: z.optional(z.number()),
});

/** Somebody's own Telegram account, to which they have attached the shop's bot. */
export const wirePersonalAccount = z.object({
  id: z.string(),
  name: z.string(),
  username: z.nullable(z.string()),
  /** Only an approved one's chats are stored. */
  approval: z.enum(['pending', 'approved', 'declined']),
  /** What its holder allows the bot. */
  access: z.enum(['reply', 'read', 'none']),
  /** How the assistant's switch stands in its new chats. */
  aiEnabled: z.boolean(),
});
export type WirePersonalAccount = z.infer<typeof wirePersonalAccount>;

export const wireConnection = z.object({
  name: z.enum(CONNECTION_NAMES),
  state: z.enum(['off', 'connected', 'trouble', 'paused']),
  /** The name of the bot, community, number or model. */
  title: z.nullable(z.string()),
  /** Where customers write to the shop. */
  link: z.nullable(z.string()),
  /** Null while it is off. */
  source: z.nullable(z.enum(['page', 'environment'])),
  trouble: z.nullable(z.string()),
  lastMessageAt: z.nullable(z.string()),
  /** The options that the environment gives even to a connection made on the page. */
  locked: z.array(z.string()),
  /** For owners only. */
  options: z.optional(options),
  /** Likewise, and only Telegram has them. */
  accounts: z.optional(z.array(wirePersonalAccount)),
});
export type WireConnection = z.infer<typeof wireConnection>;

/** What the model said to a trial question. */
export const wireModelCheck = z.object({
  question: z.string(),
  answer: z.string(),
  ms: z.number(),
});
export type WireModelCheck = z.infer<typeof wireModelCheck>;
