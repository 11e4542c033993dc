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

/** Reads a folder of `sets/`, from the project's root. */
export function readSet(name: string): LabelledSet {
  const read = (file: string) => readFileSync(`tests/bench/assistant/sets/${name}/${file}`, 'utf8');
  const { knowledge, examples } = guideFile.parse(JSON.parse(read('guide.json')));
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
    messages: read('messages.jsonl')
      .trim()
      .split('\n')
      .map((line) => message.parse(JSON.parse(line))),
  };
}
