import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Entry } from '../../../src/server/assistant/engine';

const guideFile = z.object({
  knowledge: z.array(
    z.object({ id: z.string(), title: z.string(), content: z.string(), tags: z.array(z.string()) }),
  ),
  examples: z.array(z.object({ id: z.string(), query: z.string(), response: z.string() })),
});

/** `expect` lists the entries that answer rightly, and is empty where a person must take over. */
const message = z.object({ text: z.string(), expect: z.array(z.string()) });

export interface LabelledSet {
  guide: Entry[];
  messages: z.infer<typeof message>[];
}

/** A file in a folder of `sets/`, from the project's root. */
const read = (set: string, file: string): string =>
  readFileSync(`tests/bench/assistant/sets/${set}/${file}`, 'utf8');

export const jsonOf = <Value>(set: string, file: string, value: z.ZodType<Value>): Value =>
  value.parse(JSON.parse(read(set, file)));

export const linesOf = <Line>(set: string, file: string, line: z.ZodType<Line>): Line[] =>
  read(set, file)
    .trim()
    .split('\n')
    .map((text) => line.parse(JSON.parse(text)));

export function readSet(name: string): LabelledSet {
  const { knowledge, examples } = jsonOf(name, 'guide.json', guideFile);
  const plain = { isSample: false, dates: null, replaces: [], editedAt: 0 };
  return {
    guide: [
      ...knowledge.map(({ id, title, content, tags }): Entry => ({
        ...plain,
        id,
        kind: 'record',
        subject: title,
        body: content,
        tags,
      })),
      ...examples.map(({ id, query, response }): Entry => ({
        ...plain,
        id,
        kind: 'example',
        subject: query,
        body: response,
        tags: [],
      })),
    ],
    messages: linesOf(name, 'messages.jsonl', message),
  };
}
