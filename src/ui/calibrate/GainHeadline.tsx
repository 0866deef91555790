import type { ReactElement, ReactNode } from 'react';
import type { Comparison } from '../../core/metrics/compare.ts';
import compare from '../compare/compare.module.css';
import { IntervalPlot } from '../compare/Findings.tsx';
import { formatPoints } from '../format.ts';

interface GainHeadlineProps extends Pick<Comparison, 'gain' | 'interval' | 'finding'> {
  /** What the points are of. */
  measure: string;
  /** Paragraphs under it. */
  children: ReactNode;
}

export function GainHeadline({ gain, interval, finding, measure, children }: GainHeadlineProps): ReactElement {
  return (
    <div className={compare.finding} data-finding={finding}>
      <div>
        <b>{formatPoints(gain)}</b> <span className="muted">points of {measure}</span>
      </div>
      <IntervalPlot gain={gain} {...interval} />
      {children}
    </div>
  );
}
