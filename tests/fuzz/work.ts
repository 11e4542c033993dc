// Counts the work that a function does on text, so that a test needs no clock. Work is what passes
// through the string and array methods, plus each step that a backtracking matcher takes.
import { parseRegExpLiteral, type AST } from '@eslint-community/regexpp';

let spent = 0;
let allowed = Infinity;
let isCounting = false;
let input = '';

function charge(work: number) {
  spent += work;
  if (spent > allowed) throw new RangeError(`More than ${allowed} units of work`);
}

type Rest = (at: number) => boolean;
type Matcher = (at: number, rest: Rest) => boolean;

const nativeExec = RegExp.prototype.exec;

/** Where one character or anchor ends when read from `at`, or -1. The real engine judges that. */
function stepOf(source: string, flags: string, isBackward: boolean) {
  const pattern = new RegExp(isBackward ? `(?<=(${source}))` : `(${source})`, `${flags}y`);
  const isLetter = /^[а-яa-z ]$/.test(source) && !flags.includes('i');
  return (at: number) => {
    charge(1);
    const way = isBackward ? -1 : 1;
    if (isLetter) return input[isBackward ? at - 1 : at] === source ? at + way : -1;
    pattern.lastIndex = at;
    const found = nativeExec.call(pattern, input);
    return found ? at + way * found[1]!.length : -1;
  };
}

function repeat({ min, max, greedy }: AST.Quantifier, once: Matcher): Matcher {
  const from = (count: number, at: number, rest: Rest): boolean => {
    const more = () => count < max && once(at, (end) => end !== at && from(count + 1, end, rest));
    if (count < min) return more();
    return greedy ? more() || rest(at) : rest(at) || more();
  };
  return (at, rest) => from(0, at, rest);
}

function compile(node: AST.Node, flags: string, isBackward = false): Matcher {
  if (node.type === 'Alternative') {
    const parts = node.elements.map((element) => compile(element, flags, isBackward));
    if (isBackward) parts.reverse();
    const from = (index: number, at: number, rest: Rest): boolean =>
      index === parts.length ? rest(at) : parts[index]!(at, (end) => from(index + 1, end, rest));
    return (at, rest) => from(0, at, rest);
  }
  if (node.type === 'Quantifier') return repeat(node, compile(node.element, flags, isBackward));
  if ('alternatives' in node && node.type !== 'ClassStringDisjunction') {
    const looksBack = node.type === 'Assertion' ? node.kind === 'lookbehind' : isBackward;
    const options = node.alternatives.map((option) => compile(option, flags, looksBack));
    const anyOf: Matcher = (at, rest) => options.some((option) => option(at, rest));
    if (node.type !== 'Assertion') return anyOf;
    return (at, rest) => anyOf(at, () => true) !== node.negate && rest(at);
  }
  // Ours repeat the one letter before them.
  if (node.type === 'Backreference') {
    return (at, rest) => at < input.length && input[at] === input[at - 1] && rest(at + 1);
  }
  const step = stepOf(node.raw, flags, isBackward);
  return (at, rest) => {
    const end = step(at);
    return end >= 0 && rest(end);
  };
}

const matchers = new Map<string, Matcher>();

function chargeSearch(pattern: RegExp, text: string) {
  const flags = pattern.flags.replace(/[gyd]/g, '');
  const literal = `/${pattern.source}/${flags}`;
  const matcher = matchers.get(literal) ?? compile(parseRegExpLiteral(literal).pattern, flags);
  matchers.set(literal, matcher);
  input = text;
  let at = pattern.global || pattern.sticky ? pattern.lastIndex : 0;
  while (at <= text.length && !matcher(at, () => true) && !pattern.sticky) at++;
}

/** ICU sorts each run of marks by insertion. */
const sortingOf = (text: string) =>
  (text.match(/\p{M}+/gu) ?? []).reduce((work, { length }) => work + length ** 2, text.length);

type Method = (this: never, ...args: unknown[]) => unknown;
type Cost = (self: never, args: unknown[]) => void;

const perItem: Cost = (self: { length: number }) => charge(self.length);
const perCall: Cost = (_, args) => {
  const callback = args[0] as (...values: unknown[]) => unknown;
  if (callback) args[0] = (...values: unknown[]) => (charge(1), callback(...values));
};

const COSTS: [owner: object, names: string, Cost][] = [
  [RegExp.prototype, 'exec', (self, [text]) => chargeSearch(self, String(text))],
  [String.prototype, 'normalize', (self) => charge(sortingOf(self))],
  [String.prototype, 'toLowerCase includes indexOf replaceAll split', perItem],
  [Array.prototype, 'includes indexOf join', perItem],
  [Array.prototype, 'some every find findIndex findLast filter map flatMap reduce sort', perCall],
  [Array.prototype, 'push', () => charge(1)],
  [Intl.Segmenter.prototype, 'segment', (_, [text]) => charge(String(text).length)],
];

/** Throws as soon as the work passes `limit`, so that a slow routine fails quickly. */
export function workOf(routine: () => unknown, limit = Infinity): number {
  const originals = COSTS.flatMap(([owner, names, cost]) =>
    names
      .split(' ')
      .map((name) => ({ owner, name, cost, method: Reflect.get(owner, name) as Method })),
  );
  for (const { owner, name, cost, method } of originals) {
    Reflect.set(owner, name, function (this: never, ...args: unknown[]) {
      if (isCounting) {
        // The meter's own calls are free.
        isCounting = false;
        cost(this, args);
        isCounting = true;
      }
      return Reflect.apply(method, this, args);
    });
  }
  [spent, allowed, isCounting] = [0, limit, true];
  try {
    routine();
    return spent;
  } finally {
    isCounting = false;
    for (const { owner, name, method } of originals) Reflect.set(owner, name, method);
  }
}
