import type { Entry } from '../../../src/server/assistant/engine';
import { wordsOf } from '../../../src/server/assistant/retrieval/terms';
import { stemOf } from '../../../src/server/shop/language/morphology';
import type { LocalEngine } from './engines';

const K1 = 1.2;
const B = 0.75;

const stemsOf = (text: string) => wordsOf(text).map(stemOf);

/** The baseline: Okapi BM25 over Snowball stems, which sends its best hit whenever it has one. */
export function createBm25Engine(guide: readonly Entry[]): LocalEngine {
  const documents = guide.map(({ id, subject, body, tags }) => ({
    id,
    stems: stemsOf([subject, body, ...tags].join(' ')),
  }));
  const meanLength = documents.reduce((sum, { stems }) => sum + stems.length, 0) / guide.length;
  const postings = new Map<string, Map<(typeof documents)[number], number>>();
  for (const document of documents) {
    for (const stem of document.stems) {
      const counts = postings.get(stem) ?? new Map<typeof document, number>();
      postings.set(stem, counts.set(document, (counts.get(document) ?? 0) + 1));
    }
  }

  return {
    decide({ text }) {
      const scores = new Map<string, number>();
      for (const counts of stemsOf(text).flatMap((stem) => postings.get(stem) ?? [])) {
        const idf = Math.log(1 + (guide.length - counts.size + 0.5) / (counts.size + 0.5));
        for (const [{ id, stems }, count] of counts) {
          const saturation = count + K1 * (1 - B + (B * stems.length) / meanLength);
          scores.set(id, (scores.get(id) ?? 0) + (idf * count * (K1 + 1)) / saturation);
        }
      }
      const candidates = [...scores]
        .sort((a, b) => b[1] - a[1])
        .slice(0, 10)
        .map(([id]) => id);
      const grounds = { engine: 'builtin', candidates, explanation: '' } as const;
      return Promise.resolve(
        candidates.length > 0
          ? { ...grounds, kind: 'answer', text: '', sources: candidates.slice(0, 1) }
          : { ...grounds, kind: 'handoff', reason: 'unknown' },
      );
    },
  };
}
