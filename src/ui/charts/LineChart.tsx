import { extent, line, scaleLinear, scaleLog } from 'd3';
import type { ReactElement, ReactNode } from 'react';
import { AFTER_COLOUR } from '../colours.ts';
import { withMinusSign } from '../format.ts';
import { useSize } from '../use-size.ts';
import { Axes, MARGIN, type Axis, type Scale } from './Axes.tsx';
import styles from './charts.module.css';
import { Legend } from './Legend.tsx';

interface LineSeries {
  name: string;
  points: { x: number; y: number }[];
  colour?: string;
  dashed?: boolean;
  dots?: boolean;
}

interface AxisSpec extends Omit<Axis, 'scale'> {
  domain?: [number, number];
  log?: boolean;
}

interface LineChartProps {
  /** What the chart shows, for readers who cannot see it. */
  label: string;
  series: LineSeries[];
  x: AxisSpec;
  y: AxisSpec;
  /** In pixels. Without it the chart fills the column that it is in. */
  height?: number;
  /** Further SVG marks. */
  children?: (x: Scale, y: Scale) => ReactNode;
}

function axisFor(spec: AxisSpec, values: number[], range: [number, number]): Axis & Required<Pick<Axis, 'format'>> {
  const [min = 0, max = 1] = spec.domain ?? extent(values);
  const scale = (spec.log ? scaleLog() : scaleLinear()).domain([min, max]).range(range);
  if (!spec.domain && !spec.log) scale.nice();
  return { ...spec, scale, format: spec.format ?? ((value) => withMinusSign(String(Number(value.toPrecision(4))))) };
}

/** A chart of a few lines with up to some hundreds of points each. */
export function LineChart({ label, series, height, children, ...specs }: LineChartProps): ReactElement {
  const [ref, size] = useSize();
  const lines = series.map((one) => ({
    colour: AFTER_COLOUR,
    ...one,
    points: one.points.filter((point) => Number.isFinite(point.x + point.y)),
  }));
  const valuesOf = (axis: 'x' | 'y') => lines.flatMap(({ points }) => points.map((point) => point[axis]));
  const x = axisFor(specs.x, valuesOf('x'), [MARGIN.left, size.width - MARGIN.right]);
  const y = axisFor(specs.y, valuesOf('y'), [size.height - MARGIN.bottom, MARGIN.top]);
  const describe = (point: { x: number; y: number }) => `${y.format(point.y)} at ${x.format(point.x)}`;
  return (
    <figure className={styles.figure} style={height ? { flex: 'none', height } : undefined}>
      {lines.length > 1 && <Legend lines={lines} />}
      <div ref={ref} className={styles.plot}>
        {size.width > 0 && (
          <svg {...size} role="img" aria-label={label}>
            <Axes x={x} y={y} />
            {lines.map(({ name, points, colour, dashed, dots }) => (
              <g key={name} color={colour}>
                <path
                  className={styles.line}
                  strokeDasharray={dashed ? '5 4' : undefined}
                  d={line()(points.map((point) => [x.scale(point.x), y.scale(point.y)])) ?? ''}
                />
                {dots &&
                  points.map((point, index) => (
                    <circle key={index} className={styles.dot} cx={x.scale(point.x)} cy={y.scale(point.y)} r={3.5}>
                      <title>{`${name}: ${describe(point)}`}</title>
                    </circle>
                  ))}
              </g>
            ))}
            {children?.(x.scale, y.scale)}
          </svg>
        )}
      </div>
      <figcaption className="visually-hidden">
        {y.label} against {x.label}. {lines.map(({ name, points }) => `${name}: ${points.map(describe).join(', ')}. `)}
      </figcaption>
    </figure>
  );
}
