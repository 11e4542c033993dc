import { ResponsiveBar, type BarTooltipProps } from '@nivo/bar';
import type { ReactNode } from 'react';
import { countTicks } from '../../model/analytics';
import { formatCount } from '../../model/plural';

type Bar = {
  /** Its mark on the axis. */
  tick: string;
  /** Its name and its count in words, for the tooltip and the table. */
  name: string;
  amount: string;
  count: number;
};

interface Props {
  title: string;
  bars: Bar[];
  /** Marks only every so many bars, where all the marks would not fit a phone. */
  tickEvery?: number;
}

const DIGIT_WIDTH = 7;

const theme = {
  text: { fill: 'var(--spectrum-gray-700)', fontFamily: 'inherit', fontSize: 12 },
  axis: { domain: { line: { stroke: 'var(--spectrum-gray-400)', strokeWidth: 1 } } },
  grid: { line: { stroke: 'var(--spectrum-gray-200)' } },
};

/** nivo centres it on the pointer, so near the chart's ends it leans inward to fit a phone. */
function Tooltip({ data }: BarTooltipProps<Bar & { lean: number }>): ReactNode {
  return (
    <div className="chart__tooltip" style={{ translate: `${data.lean * 100}%` }}>
      {data.name}: <strong>{data.amount}</strong>
    </div>
  );
}

/** Blue bars for the eye, and the same figures as a table for a screen reader. */
export function BarChart({ title, bars, tickEvery = 1 }: Props): ReactNode {
  const ticks = countTicks(Math.max(...bars.map(({ count }) => count)));
  const max = Math.max(...ticks);

  return (
    <>
      <div className="chart" aria-hidden>
        <ResponsiveBar
          data={bars.map((bar, index) => ({ ...bar, lean: 0.5 - (index + 0.5) / bars.length }))}
          indexBy="tick"
          keys={['count']}
          theme={theme}
          colors="currentColor"
          margin={{
            top: 10,
            right: 2,
            bottom: 26,
            left: 12 + formatCount(max).length * DIGIT_WIDTH,
          }}
          padding={0.3}
          borderRadius={2}
          valueScale={{ type: 'linear', min: 0, max, nice: false }}
          gridYValues={ticks}
          axisLeft={{ tickValues: ticks, tickSize: 0, tickPadding: 8, format: formatCount }}
          axisBottom={{
            tickValues: bars.filter((_, index) => index % tickEvery === 0).map(({ tick }) => tick),
            tickSize: 0,
            tickPadding: 8,
          }}
          enableLabel={false}
          animate={false}
          tooltip={Tooltip}
        />
      </div>
      <div className="visually-hidden">
        <table aria-label={title}>
          <tbody>
            {bars.map(({ tick, name, amount }) => (
              <tr key={tick}>
                <th scope="row">{name}</th>
                <td>{amount}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
