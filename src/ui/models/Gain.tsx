import type { ReactElement } from 'react';
import type { HeldOutGain } from '../../core/training/report.ts';
import { FINDINGS, totalsOf } from '../../jobs/train/sentences.ts';
import { GainHeadline } from '../compare/GainHeadline.tsx';
import { formatCount, formatPercent, formatPoints, plural } from '../format.ts';
import styles from './models.module.css';

export function Gain({ heldOut, origin }: { heldOut: HeldOutGain; origin: string }): ReactElement {
  const { gain, interval, finding, speakers, fixed, broke, contexts } = heldOut;
  const rows = contexts.length > 1 ? [...contexts, { name: 'Together', ...totalsOf(heldOut) }] : contexts;
  return (
    <div className={styles.gain}>
      <GainHeadline gain={gain} interval={interval} finding={finding} measure="accuracy">
        <p role="status">
          <strong>{FINDINGS[finding]}.</strong> Valid answers: {formatCount(fixed)} fixed, {formatCount(broke)} broke.
        </p>
        <p className="muted small">
          95% interval {formatPoints(interval.lower)} to {formatPoints(interval.upper)}, on{' '}
          {speakers > 0 ? plural(speakers, 'held-out speaker') : 'held-out utterances'}.
        </p>
        <p className="muted small">{origin}</p>
      </GainHeadline>
      <table className="table" aria-label="Held-out accuracy by context">
        <thead>
          <tr>
            <th>Context</th>
            <th className="number">Valid</th>
            <th className="number">Base</th>
            <th className="number">This model</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, valid, rightBefore, rightAfter }, index) => (
            <tr key={index}>
              <th scope="row">{name}</th>
              <td className="number">{formatCount(valid)}</td>
              <td className="number">{formatPercent(rightBefore / valid)}</td>
              <td className="number">{formatPercent(rightAfter / valid)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
