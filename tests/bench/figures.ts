export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** By nearest rank. */
export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;

export interface Figure {
  name: string;
  ours: number;
  baseline: number;
  /** What the baseline is. */
  against: string;
  target: string;
}

export function printFigures(figures: Figure[]): void {
  const short = (value: number) => Number(value.toPrecision(3));
  const row = ({ name, ours, baseline, against, target }: Figure) =>
    [
      name,
      {
        ours: short(ours),
        baseline: short(baseline),
        against,
        ratio: short(ours / baseline),
        target,
      },
    ] as const;
  console.table(Object.fromEntries(figures.map(row)));
}
