import * as z from 'zod/mini';

/** Carries a code and nothing else, since a provider's own error may quote the key or the text. */
export class ModelFault extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}

const completion = z.object({
  error: z.optional(z.unknown()),
  choices: z.nullish(
    z.array(
      z.object({
        finish_reason: z.nullish(z.string()),
        message: z.nullish(z.object({ content: z.nullish(z.string()) })),
      }),
    ),
  ),
});

const BROKEN = /(?![\r\n\t])\p{Cc}|\p{Surrogate}/u;
const VISIBLE = /[^\s\p{Cf}\p{M}]/u;
const isReadable = (text: string): boolean => VISIBLE.test(text) && !BROKEN.test(text);

// Ids and phones made of digits come back as numbers from small models.
const word = z.pipe(z.union([z.string(), z.number()]), z.transform(String));
const listOf = <Item extends z.ZodMiniType>(item: Item) =>
  z.pipe(
    z.nullish(z.array(item)),
    z.transform((items) => items ?? []),
  );
const quantity = z.nullish(z.number());
const told = z.nullish(word);
const details = {
  method: told,
  day: told,
  from: told,
  to: told,
  address: told,
  phone: told,
  name: told,
  comment: told,
};
export const ORDER_FIELDS = Object.keys(details) as (keyof typeof details)[];

const order = z.object({
  /** A line has several ids while the customer has not said which of them they mean. */
  items: listOf(z.object({ ids: listOf(word), quantity })),
  ...details,
});
export type ProposedOrder = z.infer<typeof order>;

const reply = z.object({
  answer: z.nullable(z.string().check(z.trim(), z.maxLength(4000), z.refine(isReadable))),
  sources: listOf(word),
  products: listOf(word),
  quantity,
  order: z.nullish(order),
});
export type Reply = z.infer<typeof reply>;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ModelFault('malformed');
  }
}

/** Throws a `ModelFault` at anything but a finished reply of the asked shape. */
export function readReply(response: unknown): Reply {
  const { data } = completion.safeParse(response);
  if (!data) throw new ModelFault('malformed');
  if (data.error) throw new ModelFault('provider_error');
  const [choice] = data.choices ?? [];
  if (choice && choice.finish_reason !== 'stop') throw new ModelFault('unfinished');

  // Some servers put the opening `<think>` in the prompt, so only the closing tag comes back.
  const content = choice?.message?.content?.split('</think>').at(-1)?.trim();
  if (!content) throw new ModelFault('empty');
  const parsed = reply.safeParse(parseJson(content.replace(/^```(?:json)?|```$/gi, '')));
  if (!parsed.success) throw new ModelFault('malformed');
  return parsed.data;
}
