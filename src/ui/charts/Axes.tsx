import type { ScaleContinuousNumeric } from 'd3';
import type { ReactElement } from 'react';
import styles from './charts.module.css';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  scale: Scale;
  label: string;
  format?: (value: number) => string;
  /** In place of the scale's own. */
  ticks?: number[];
}

/** Room around a plot for ticks and axis labels. */
export const MARGIN = { top: 10, right: 18, bottom: 36, left: 56 };

const PIXELS_PER_TICK = { x: 80, y: 40 };
/** As a share of those. Nearer labels would touch. */
const LEAST_SPACING = 0.3;

function ticksOf({ scale, format, ticks }: Axis, pixelsPerTick: number): { at: number; text: string }[] {
  const [from, to] = scale.range();
  const count = Math.max(2, Math.abs(to - from) / pixelsPerTick);
  // A log scale blanks the labels that would crowd.
  const plain = scale.tickFormat(count);
  const values = ticks ?? scale.ticks(count).filter((value) => plain(value) !== '');
  const kept: number[] = [];
  for (const value of values) {
    const isCrowded = kept.length > 0 && Math.abs(scale(value) - scale(kept.at(-1)!)) < LEAST_SPACING * pixelsPerTick;
    if (!isCrowded) kept.push(value);
  }
  return kept.map((value) => ({ at: Math.round(scale(value)) + 0.5, text: (format ?? plain)(value) }));
}

export function Axes({ x, y }: { x: Axis; y: Axis }): ReactElement {
  const [left, right] = x.scale.range();
  const [bottom, top] = y.scale.range();
  return (
    <g className={styles.axes} aria-hidden>
      {ticksOf(x, PIXELS_PER_TICK.x).map(({ at, text }) => (
        <g key={at}>
          <line x1={at} x2={at} y1={top} y2={bottom} />
          <text x={at} y={bottom + 15} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
      {ticksOf(y, PIXELS_PER_TICK.y).map(({ at, text }) => (
        <g key={at}>
          <line x1={left} x2={right} y1={at} y2={at} />
          <text x={left - 6} y={at + 3.5} textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      <path className={styles.baseline} d={`M${left + 0.5},${top}V${bottom + 0.5}H${right}`} />
      <text className={styles.axisLabel} x={(left + right) / 2} y={bottom + 30}>
        {x.label}
      </text>
      <text className={styles.axisLabel} transform={`translate(14,${(top + bottom) / 2}) rotate(-90)`}>
        {y.label}
      </text>
    </g>
  );
}
