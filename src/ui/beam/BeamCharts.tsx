import type { ReactElement } from 'react';
import type { BeamPoint } from '../../core/explain/beam-sweep.ts';
import { LineChart } from '../charts/LineChart.tsx';
import { formatCount, formatPercent } from '../format.ts';
import styles from './beam.module.css';

const TICKS = [2, 5, 20, 50, 100, 200, 400, 2000, 20_000];

const MEASURES = [
  {
    name: 'Accuracy',
    axis: 'Accuracy = correct / valid',
    valueOf: (point: BeamPoint) => point.accuracy,
    format: (value: number) => formatPercent(value, 1).replace('.0%', '%'),
  },
  {
    name: 'Search errors',
    axis: 'Search errors',
    valueOf: (point: BeamPoint) => point.searchErrors.length,
    format: (value: number) => (Number.isInteger(value) ? formatCount(value) : ''),
  },
  {
    name: 'Work',
    axis: 'Work = phones / frame',
    valueOf: (point: BeamPoint) => point.work,
    format: (value: number) => formatCount(Math.round(value)),
  },
];

interface BeamChartsProps {
  points: BeamPoint[];
  ownBeam: number;
  safeBeam?: number;
}

export function BeamCharts({ points, ownBeam, safeBeam }: BeamChartsProps): ReactElement {
  const domain: [number, number] = [points[0].beam, points.at(-1)!.beam];
  return (
    <div className={styles.charts}>
      {MEASURES.map(({ name, axis, valueOf, format }) => (
        <LineChart
          key={name}
          label={`${name} against the beam`}
          series={[{ name, dots: true, points: points.map((point) => ({ x: point.beam, y: valueOf(point) })) }]}
          x={{
            label: 'Beam, nats',
            log: true,
            domain,
            ticks: TICKS.filter((beam) => beam >= domain[0] && beam <= domain[1]),
          }}
          y={{ label: axis, format }}
        >
          {(x, y) => {
            const [bottom, top] = y.range();
            return (
              <g className={styles.marks}>
                {safeBeam && <rect x={x(safeBeam)} y={top} width={x(domain[1]) - x(safeBeam)} height={bottom - top} />}
                <line x1={x(ownBeam)} x2={x(ownBeam)} y1={top} y2={bottom} />
              </g>
            );
          }}
        </LineChart>
      ))}
    </div>
  );
}
