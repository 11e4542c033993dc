import type { Entry } from '../engine';

/** The Guide on one day of the shop's calendar, which decides its dated records. */
export interface GuideToday {
  guide: readonly Entry[];
  today: string;
}

/** Computes again only when the Guide or the day has changed. */
export function perGuide<Value>(compute: (at: GuideToday) => Value): (at: GuideToday) => Value {
  let last: (GuideToday & { value: Value }) | undefined;
  return (at) => {
    if (last?.guide !== at.guide || last.today !== at.today) last = { ...at, value: compute(at) };
    return last.value;
  };
}
