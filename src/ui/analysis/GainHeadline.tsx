import type { ReactElement, ReactNode } from 'react';
import type { Comparison } from '../../core/metrics/compare.ts';
import { formatPoints } from '../format.ts';
import styles from './gain.module.css';

interface IntervalMarksProps extends Record<'gain' | 'lower' | 'upper', number> {
  x: (value: number) => string;
  y: number | string;
}

export function IntervalMarks({ gain, lower, upper, x, y }: IntervalMarksProps): ReactElement {
  return (
    <>
      <line className={styles.span} x1={x(lower)} x2={x(upper)} y1={y} y2={y} />
      <circle className={styles.point} cx={x(gain)} cy={y} r={4} />
    </>
  );
}

/** The gain and its interval, against zero. */
function IntervalPlot({ gain, lower, upper }: Record<'gain' | 'lower' | 'upper', number>): ReactElement {
  const reach = Math.max(-lower, upper, 0.01);
  const x = (value: number) => `${50 + (44 * value) / reach}%`;
  const isNarrow = upper - lower < reach / 2;
  return (
    <svg className={styles.interval} aria-hidden>
      <line className={styles.rule} x1="0" x2="100%" y1={19} y2={19} />
      <line className={styles.rule} x1="50%" x2="50%" y1={13} y2={25} />
      <text x="50%" y={9}>
        no change
      </text>
      <IntervalMarks {...{ gain, lower, upper, x }} y={19} />
      {!isNarrow &&
        [lower, upper].map((end) => (
          <text key={end} x={x(end)} y={37}>
            {formatPoints(end)}
          </text>
        ))}
    </svg>
  );
}

interface GainHeadlineProps extends Pick<Comparison, 'gain' | 'interval' | 'finding'> {
  /** What the points are of. */
  measure: string;
  /** Paragraphs that say what was found. */
  children: ReactNode;
}

export function GainHeadline({ gain, interval, finding, measure, children }: GainHeadlineProps): ReactElement {
  return (
    <div className={styles.headline} data-finding={finding}>
      <div>
        <b>{formatPoints(gain)}</b> <span className="muted">points of {measure}</span>
      </div>
      <IntervalPlot gain={gain} {...interval} />
      {children}
    </div>
  );
}
