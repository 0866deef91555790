import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { figureRows, VERDICT_TEXTS, type Findings } from '../../core/calibration/findings.ts';
import { formatP } from '../../core/metrics/sentences.ts';
import type { Calibrated } from '../../jobs/calibrate/calibrate.ts';
import type { Context, Run } from '../../project/schema.ts';
import { saveRefit } from '../../state/calibrate-store.ts';
import { RunBadges } from '../analysis/RunBadges.tsx';
import { Badge, Button, Panel } from '../components/index.ts';
import { formatCount, formatPoints, plural } from '../format.ts';
import styles from './calibrate.module.css';
import { GainHeadline } from '../compare/GainHeadline.tsx';

/** Functions keep the long columns out of props. */
interface FindingPanelProps {
  context: Context;
  run: Run;
  refit: () => Calibrated;
  findings: () => Findings;
  isBusy: boolean;
}

function Figures({ findings }: Pick<FindingPanelProps, 'findings'>): ReactElement {
  return (
    <table className="table">
      <thead>
        <tr>
          <th>Measure</th>
          <th className="number">Before</th>
          <th className="number">After</th>
        </tr>
      </thead>
      <tbody>
        {figureRows(findings()).map(([name, ...figures]) => (
          <tr key={name}>
            <td>{name}</td>
            {figures.map((figure, index) => (
              <td key={index} className="number">
                {figure}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function FindingPanel({ context, run, refit: refitOf, findings, isBusy }: FindingPanelProps): ReactElement {
  const refit = refitOf();
  const { resultCount, wrongCount, speakerCount, foldMethods } = refit;
  const { gain, interval, finding, accepts } = findings().comparison;
  const savedId = context.calibrations.find(({ text }) => text === refit.text)?.id;
  const isSaved = context.runs.some(({ origin }) => origin.kind === 'calibrated' && origin.calibrationId === savedId);
  const actions = (
    <>
      {isBusy && <Badge tone="info">refitting</Badge>}
      {speakerCount === 0 && (
        <Badge tone="warning" title="The set names fewer than two speakers, so new callers may gain less.">
          not split by speaker
        </Badge>
      )}
      <RunBadges runs={[run]} />
      <Button
        variant={finding === 'better' ? 'primary' : 'default'}
        icon={isSaved && <Check />}
        disabled={isBusy || isSaved}
        title="Keeps the calibration, and adds its out-of-fold run"
        onClick={() => saveRefit(context, run, refit)}
      >
        {isSaved ? 'Saved' : 'Save calibration'}
      </Button>
    </>
  );
  return (
    <Panel
      title={findings() === refit.test ? 'Gain on the test speakers' : 'Gain, out of fold'}
      label="Gain"
      actions={actions}
      flush
    >
      <div className={styles.finding}>
        <GainHeadline gain={gain} interval={interval} finding={finding} measure="CA">
          <p role="status">
            <strong>{VERDICT_TEXTS[finding]}</strong> Correct accepts: {formatCount(accepts.fixed.length)} fixed,{' '}
            {formatCount(accepts.broke.length)} broke.
          </p>
          <p className="muted small">
            95% interval {formatPoints(interval.lower)} to {formatPoints(interval.upper)}; McNemar {formatP(accepts.p)}.
            Fitted on {plural(resultCount, 'result')}, {formatCount(wrongCount)} wrong, in {foldMethods.length} folds
            {speakerCount > 0 && ` of ${plural(speakerCount, 'speaker')}`}. The filter does not apply.
          </p>
        </GainHeadline>
        <Figures findings={findings} />
      </div>
    </Panel>
  );
}
