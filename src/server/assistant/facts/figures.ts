import type { Fact, FactKind } from './fact';
import { findNumerals, type Numeral } from './numerals';
import { readUnit, type Unit } from './units';

interface Figure extends Numeral {
  unit: Unit | null;
}

const ROUBLES: Unit = { kind: 'amount', name: 'RUB', size: 1 };
const CLOCK: Unit = { kind: 'time', name: 'clock', size: 1 };
const AFTERNOON: Unit = { kind: 'time', name: 'pm', size: 1 };

const RANGE_GAP = /^ ?(?:\p{Pd}|до|по) ?$/u;
const LIST_GAP = /^(?:,| и| или) $/;
const BEFORE_CLOCK = /(?<!\p{L})(?:в|к|с|со|до|после|около) $/u;
const BEFORE_PRICE = /(?<!\p{L})(?:сто[ия]т|стоимость|цена|обойдется в)[ :—–-]*(?:всего |от )?$/u;
/** Nothing follows that the number could be counting. */
const PHRASE_END = /^ *(?:$|[^\p{L} ]|(?:до|за|и|или|по|в|на|без|при|ежедневно)(?!\p{L}))/u;
const CONTEXT = 40;

const before = (text: string, { start }: Numeral) =>
  text.slice(Math.max(0, start - CONTEXT), start);
const after = (text: string, { end }: Numeral) => text.slice(end, end + CONTEXT);

function withOwnUnit(text: string, numeral: Numeral): Figure {
  const unit = readUnit(after(text, numeral));
  if (!unit) return { ...numeral, unit: readUnit(/[$€₽]$/.exec(before(text, numeral))?.[0] ?? '') };

  const figure = { ...numeral, end: numeral.end + unit.length, unit };
  if (numeral.value > 24 || !Number.isInteger(numeral.value)) return figure;
  const lead = before(text, numeral);
  // «от двух до трёх часов» is how long, and not when.
  const isPointInTime = BEFORE_CLOCK.test(lead) && !/(?:^| )от \S+ до $/.test(lead);
  if (unit.name === 'min' && unit.size === 60) {
    const dayPart = /^ (?:(утра|ночи)|дня|вечера)(?!\p{L})/u.exec(after(text, figure));
    if (dayPart) {
      const half = dayPart[1] ? { ...CLOCK, name: 'am' } : AFTERNOON;
      return { ...figure, end: figure.end + dayPart[0].length, unit: half };
    }
    if (isPointInTime) return { ...figure, unit: CLOCK };
  }
  const isAfternoon = isPointInTime && after(text, numeral).startsWith(' дня');
  return isAfternoon ? { ...figure, unit: AFTERNOON } : figure;
}

/** «2–3 часа», «2000, 3000 и 5000 рублей»: the last number's unit serves them all. */
function sharedUnit(text: string, figure: Figure, next: Figure | undefined): Unit | null {
  if (!next?.unit) return null;
  const gap = text.slice(figure.end, next.start);
  if (next.unit.kind === 'time') return RANGE_GAP.test(gap) && figure.value <= 24 ? CLOCK : null;
  // In «дом 14, 350 рублей» the two are not a list.
  const isSeries = figure.value < next.value && next.value <= figure.value * 10;
  return isSeries && (RANGE_GAP.test(gap) || LIST_GAP.test(gap)) ? next.unit : null;
}

function impliedUnit(text: string, figure: Figure): Unit | null {
  const isAlone = PHRASE_END.test(after(text, figure));
  if (figure.isScaled || BEFORE_PRICE.test(before(text, figure))) return ROUBLES;
  if (!isAlone) return null;
  if (figure.value <= 24 && Number.isInteger(figure.value)) {
    return BEFORE_CLOCK.test(before(text, figure)) ? CLOCK : null;
  }
  return figure.value >= 100 && /(?:^| )(?:от|по|за|—) $/.test(before(text, figure))
    ? ROUBLES
    : null;
}

export const clockTime = (hour: number, minutes = '00'): string => `${hour % 24}:${minutes}`;

function hourOf(text: string, figure: Figure, previous: Figure | undefined): number {
  const { value, unit } = figure;
  if (unit?.name === 'pm') return value < 12 ? value + 12 : value;
  if (unit?.name === 'am') {
    const isLate = value >= 10 && value <= 12 && text.endsWith('ночи', figure.end);
    return isLate ? value + 12 : value;
  }
  // «с девяти до шести» ends in the evening.
  const endsRange =
    previous?.unit?.kind === 'time' && RANGE_GAP.test(text.slice(previous.end, figure.start));
  return endsRange && value <= previous.value && previous.value <= 12 ? value + 12 : value;
}

/** Each number with what it counts, from lower-case text with «е» for «ё». */
export function findFigures(text: string): Fact[] {
  const figures = findNumerals(text).map((numeral) => withOwnUnit(text, numeral));
  for (const [index, figure] of [...figures.entries()].reverse()) {
    figure.unit ??= sharedUnit(text, figure, figures[index + 1]) ?? impliedUnit(text, figure);
  }

  return figures.flatMap((figure, index) => {
    const { start, end, value, unit } = figure;
    const fact = (kind: FactKind, value: string) => [{ kind, value, start, end }];
    // «цена одна для всех», «в одном из залов».
    if (/^од[а-я]+$/.test(text.slice(start, end)) && value === 1) return [];
    if (!unit) return fact('number', `${value}`);
    if (unit.kind === 'time')
      return fact('time', clockTime(hourOf(text, figure, figures[index - 1])));
    return fact(unit.kind, `${Number((value * unit.size).toFixed(4))} ${unit.name}`);
  });
}
