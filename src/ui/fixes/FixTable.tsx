import type { ReactElement } from 'react';
import { formatLimit } from '../../core/metrics/sentences.ts';
import { FINDING_TEXTS, FIX_TITLES } from '../../jobs/improve/report.ts';
import type { FixSearch, FoundFix } from '../../project/fix-search.ts';
import analysis from '../analysis/analysis.module.css';
import { classNames } from '../class-names.ts';
import { formatCount, formatPercent, formatPoints } from '../format.ts';
import type { Side } from './ChangedUtterances.tsx';
import styles from './fixes.module.css';

/** A fix, and which of its utterances are listed. */
export interface Choice {
  kind: FoundFix['kind'];
  side: Side;
}

interface FixTableProps {
  search: () => FixSearch;
  chosen: Choice;
  onChoose: (choice: Choice) => void;
}

type Range = [least: number, most: number];

const SIDES: Side[] = ['fixed', 'broke'];

export function firstChoiceOf({ kind, fixed }: FoundFix): Choice {
  return { kind, side: fixed.length > 0 ? 'fixed' : 'broke' };
}

/** All rows share a scale, so that their lines at zero join up. */
function GainPlot(props: { gain: number; lower: number; upper: number; range: Range }): ReactElement {
  const [least, most] = props.range;
  const x = (value: number) => `${6 + (88 * (value - least)) / (most - least)}%`;
  return (
    <svg className={styles.gain} aria-hidden>
      <line x1={x(0)} x2={x(0)} y1="0" y2="100%" />
      <line className={styles.span} x1={x(props.lower)} x2={x(props.upper)} y1="50%" y2="50%" />
      <circle cx={x(props.gain)} cy="50%" r={3.5} />
    </svg>
  );
}

export function FixTable({ search, chosen, onChoose }: FixTableProps): ReactElement {
  const { fixes, faCeiling } = search();
  const ends = fixes.flatMap(({ spec, interval }) => (spec ? [interval.lower, interval.upper] : []));
  const range: Range = [Math.min(-0.01, ...ends), Math.max(0.01, ...ends)];

  function figureCells({ kind, before, after, interval, ...changed }: FoundFix): ReactElement {
    const gain = after.ca - before.ca;
    return (
      <>
        <td className="number">{formatPercent(after.ca)}</td>
        <td className={classNames('number', styles.toned)}>{formatPoints(gain)}</td>
        <td className={styles.plotCell}>
          <GainPlot gain={gain} {...interval} range={range} />
        </td>
        <td className="number muted">
          {formatPoints(interval.lower)} to {formatPoints(interval.upper)}
        </td>
        {SIDES.map((side) => (
          <td key={side} className="number">
            <button
              type="button"
              className={analysis.figure}
              title={`${FIX_TITLES[kind]}: ${side}`}
              disabled={changed[side].length === 0}
              aria-pressed={changed[side].length > 0 && kind === chosen.kind && side === chosen.side}
              onClick={() => onChoose({ kind, side })}
            >
              {formatCount(changed[side].length)}
            </button>
          </td>
        ))}
      </>
    );
  }

  return (
    <table className={classNames('table', analysis.table, styles.table)}>
      <thead>
        <tr>
          <th>Fix</th>
          <th title="A gain is proven when its interval and McNemar’s test both say so">Finding</th>
          <th className="number">CA at {formatLimit(faCeiling)}</th>
          <th className="number">Gain</th>
          <th className="number" colSpan={2}>
            95% interval, in points
          </th>
          <th className="number">Fixed</th>
          <th className="number">Broke</th>
        </tr>
      </thead>
      <tbody>
        {fixes.map((fix) => (
          // Captured, so that a click on a count comes after it and chooses the side.
          <tr key={fix.kind} data-finding={fix.finding} onClickCapture={() => onChoose(firstChoiceOf(fix))}>
            <td>
              <button type="button" className={styles.name} aria-pressed={fix.kind === chosen.kind}>
                {FIX_TITLES[fix.kind]}
              </button>
            </td>
            <td className={styles.toned}>{FINDING_TEXTS[fix.finding]}</td>
            {fix.spec ? (
              figureCells(fix)
            ) : (
              <td className="muted" colSpan={6}>
                {fix.notes[0]}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
