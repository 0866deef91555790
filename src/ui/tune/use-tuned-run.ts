import type { FaBasis } from '../../core/metrics/counts.ts';
import { basisOf } from '../../core/metrics/goal.ts';
import type { Context, Run, Thresholds } from '../../project/schema.ts';
import { useSelectedContext, useSelectedRun } from '../../state/project/store.ts';
import { useScores, type ScoredRun } from '../../state/tune/scores.ts';
import { useDraggedThresholds, useThresholds } from '../../state/tune/thresholds.ts';

interface TunedRun {
  context: Context;
  run: Run;
  scored: ScoredRun;
  basis: FaBasis;
  /** They follow a drag. */
  thresholds: Thresholds;
}

/** For the panels that are on screen only while the selected run has been scored. */
export function useTunedRun(): TunedRun {
  const context = useSelectedContext()!;
  const run = useSelectedRun()!;
  const scored = useScores()!.runs[run.id];
  const settled = useThresholds(run)!;
  return { context, run, scored, basis: basisOf(context.tuning), thresholds: useDraggedThresholds() ?? settled };
}
