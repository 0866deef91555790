import { Settings2, Sparkles } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { createPortal } from 'react-dom';
import { atInvalidShare, splitOf } from '../../core/metrics/counts.ts';
import type { Recommendation } from '../../core/metrics/recommend.ts';
import { formatInterval, formatLimit, recommendationSentence, tradeOffSentence } from '../../core/metrics/sentences.ts';
import { countsAt } from '../../core/metrics/sweep.ts';
import { useSelectedContext, useSelectedRun } from '../../state/project/store.ts';
import { followRecommendation } from '../../state/tune/recommend-actions.ts';
import { useIntervals, useScores } from '../../state/tune/scores.ts';
import { useDraggedThresholds } from '../../state/tune/thresholds.ts';
import { Button, IconButton } from '../components/index.ts';
import { formatCount } from '../format.ts';
import styles from './recommend.module.css';
import { RecommendDialog } from './RecommendDialog.tsx';

function warningOf({ status, utterancesNeeded }: Recommendation, faCeiling: number): string | null {
  if (status === 'too-small') return `Too few for ${formatLimit(faCeiling)}: needs ${formatCount(utterancesNeeded)}`;
  if (status === 'out-of-reach') return `${formatLimit(faCeiling)} is out of reach`;
  return status === 'no-confidence' ? 'Nothing to threshold' : null;
}

function Intervals({ runId, high }: { runId: string; high: number }): ReactElement {
  const value = useIntervals(runId, high);
  if (!value) return <span>95% at high: …</span>;
  const method =
    value.speakers > 0
      ? `Allows for ${formatCount(value.speakers)} speakers who differ`
      : 'Takes utterances as independent';
  return (
    <span title={method}>
      95% at high: CA {formatInterval(value.ca, 0)}, FA {formatInterval(value.fa)}
    </span>
  );
}

export function RecommendPanel(): ReactElement | null {
  const [context, run, scores] = [useSelectedContext(), useSelectedRun(), useScores()];
  const dragged = useDraggedThresholds();
  const [isOpen, setOpen] = useState(false);
  const scored = run && scores?.runs[run.id];
  if (!context || !run || !scored) return null;

  const { tuning } = context;
  const thresholds = dragged ?? run.thresholds ?? scored.recommended;
  const [low, high] = (['low', 'high'] as const).map((which) =>
    atInvalidShare(countsAt(scored.sweeps[which], thresholds[which]), tuning.invalidShare),
  );
  const sentence = tradeOffSentence(splitOf(low, high));
  const warning = warningOf(scored.recommended, tuning.faCeiling);
  const advice = recommendationSentence(scored.recommended, tuning);
  return (
    <div className={styles.panel} role="group" aria-label="Recommendation">
      <p className={styles.sentence} title={sentence}>
        {sentence}
      </p>
      <Button
        icon={<Sparkles />}
        title={advice}
        aria-pressed={!run.thresholds && !dragged}
        onClick={() => followRecommendation(context, run)}
      >
        Recommend
      </Button>
      <p className="grow truncate muted small">
        {warning && (
          <button type="button" className={styles.warning} title={advice} onClick={() => setOpen(true)}>
            {warning}
          </button>
        )}
        <Intervals runId={run.id} high={thresholds.high} />
      </p>
      <IconButton label="Recommendation settings" icon={<Settings2 />} onClick={() => setOpen(true)} />
      {isOpen && createPortal(<RecommendDialog sentence={sentence} onClose={() => setOpen(false)} />, document.body)}
    </div>
  );
}
