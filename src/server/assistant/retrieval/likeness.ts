// What is learned from the shop's own entries: TF-IDF over character n-grams, a centroid per answer.
// A text's vector is the sum of its words' vectors. So a question is compared with each word once,
// and the results are added up for the answers that have the word.
import type { Spelling } from './spelling';
import { GRAM_COUNT, gramsOf, vocabulary } from './vocabulary';

/** The distinct words of a text, by their numbers in the vocabulary. */
export type Text = Uint32Array;

/** The texts that lead to one answer, such as the questions of all the examples with one reply. */
interface AnswerTexts {
  subjects: readonly Text[];
  body: Text;
}

export interface Likeness {
  /** By answer: the question's cosine with the centroid of its subjects. */
  subject: Float32Array;
  /** By answer: the question's cosine with its text. */
  body: Float32Array;
  /** For a word of the question, the Guide's words that look most like it, with their cosines. */
  lookalikes: ReadonlyMap<string, readonly (readonly [Spelling, number])[]>;
}

export interface Centroids {
  /** The words that these answers have. */
  spellings: readonly Spelling[];
  compare(words: readonly string[]): Likeness;
}

/** A pair of words with a lower cosine shares only an ending or a syllable. */
const STRAY = 0.05;
const LOOKALIKE = 0.3;
const MOST_LOOKALIKES = 5;

type AddUp = (word: number, product: number, cosines: Float32Array) => void;

/** Indexes each answer's centroid by word. A vector's length takes its words to share no n-grams. */
function centroidsOver(answers: readonly (readonly Text[])[], lengths: Float32Array): AddUp {
  const starts = new Uint32Array(lengths.length + 1);
  for (const texts of answers) for (const text of texts) for (const word of text) starts[word]!++;
  for (let word = 1; word < starts.length; word++) starts[word]! += starts[word - 1]!;
  const places = new Uint16Array(starts.at(-1)!);
  const weights = new Float32Array(places.length);

  const sum = new Float32Array(lengths.length);
  answers.forEach((texts, place) => {
    const shares = texts.map((text) => {
      let square = 0;
      for (const word of text) square += lengths[word]! ** 2;
      const share = 1 / Math.sqrt(square);
      for (const word of text) sum[word]! += share;
      return share;
    });
    let square = 0;
    for (const text of texts) {
      for (const word of text) {
        square += (sum[word]! * lengths[word]!) ** 2;
        sum[word] = 0;
      }
    }
    texts.forEach((text, at) => {
      const weight = shares[at]! / Math.sqrt(square);
      // Each count is now its word's end, and filling from the back moves it to the start.
      for (const word of text) {
        places[--starts[word]!] = place;
        weights[starts[word]!] = weight;
      }
    });
  });

  return (word, product, cosines) => {
    for (let at = starts[word]!; at < starts[word + 1]!; at++) {
      cosines[places[at]!]! += product * weights[at]!;
    }
  };
}

/** For each word, how many of the answers have it. */
function holdersOfWords(answers: readonly AnswerTexts[]): Uint16Array {
  const holders = new Uint16Array(vocabulary.size);
  const lastHolder = new Int16Array(vocabulary.size).fill(-1);
  answers.forEach(({ subjects, body }, place) => {
    for (const text of [...subjects, body]) {
      for (const word of text) {
        if (lastHolder[word] !== place) holders[word]!++;
        lastHolder[word] = place;
      }
    }
  });
  return holders;
}

export function centroidsOf(answers: readonly AnswerTexts[]): Centroids {
  const { length: count } = answers;
  const holders = holdersOfWords(answers);
  const gramHolders = new Uint16Array(GRAM_COUNT);
  holders.forEach((held, word) =>
    vocabulary.forEachGram(word, (gram) => {
      gramHolders[gram] = Math.min(count, gramHolders[gram]! + held);
    }),
  );
  const squaredIdfs = Float32Array.from(
    { length: count + 1 },
    (_, held) => (1 + Math.log((1 + count) / (1 + held))) ** 2,
  );
  const squaredIdf = (gram: number): number => squaredIdfs[gramHolders[gram]!]!;
  const lengths = Float32Array.from(holders, (_, word) => {
    let square = 0;
    vocabulary.forEachGram(word, (gram) => (square += squaredIdf(gram)));
    return Math.sqrt(square);
  });
  const addSubjects = centroidsOver(
    answers.map(({ subjects }) => subjects),
    lengths,
  );
  const addBodies = centroidsOver(
    answers.map(({ body }) => [body]),
    lengths,
  );

  function compare(words: readonly string[]): Likeness {
    const products = new Float32Array(holders.length);
    const shared = new Float32Array(vocabulary.size);
    const lookalikes = new Map<string, [Spelling, number][]>();
    let questionSquare = 0;
    for (const asked of new Set(words)) {
      const met: number[] = [];
      let square = 0;
      for (const gram of gramsOf(asked)) {
        const weight = squaredIdf(gram);
        square += weight;
        vocabulary.forEachWord(gram, (word) => {
          if (shared[word] === 0) met.push(word);
          shared[word]! += weight;
        });
      }
      const alike: [Spelling, number][] = [];
      for (const word of met) {
        const cosine = holders[word] ? shared[word]! / (Math.sqrt(square) * lengths[word]!) : 0;
        const spelling = vocabulary.spellings[word];
        if (cosine > STRAY) products[word]! += shared[word]!;
        if (cosine > LOOKALIKE && spelling) alike.push([spelling, cosine]);
        shared[word] = 0;
      }
      lookalikes.set(asked, alike.sort((a, b) => b[1] - a[1]).slice(0, MOST_LOOKALIKES));
      questionSquare += square;
    }

    const [subject, body] = [new Float32Array(count), new Float32Array(count)];
    products.forEach((product, word) => {
      if (product === 0) return;
      addSubjects(word, product / Math.sqrt(questionSquare), subject);
      addBodies(word, product / Math.sqrt(questionSquare), body);
    });
    return { subject, body, lookalikes };
  }

  const spellings = vocabulary.spellings.filter(
    (spelling, word): spelling is Spelling => !!spelling && holders[word]! > 0,
  );
  return { spellings, compare };
}
