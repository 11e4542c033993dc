import type { ReactNode } from 'react';
import type { Overview } from '../../model/analytics';
import { formatCount } from '../../model/plural';
import { analyticsText as text } from './analytics.text';

const TOTALS = ['totalChats', 'activeChats', 'messagesToday'] as const;

export function Totals({ overview }: { overview: Overview | null }): ReactNode {
  return (
    <dl className="analytics__totals">
      {TOTALS.map((total) => (
        <div key={total} className="analytics__card">
          <dt>{text[total]}</dt>
          <dd className="analytics__figure">{overview ? formatCount(overview[total]) : '—'}</dd>
        </div>
      ))}
    </dl>
  );
}
