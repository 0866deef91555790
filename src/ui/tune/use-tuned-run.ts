import type { Counts, FaBasis } from '../../core/metrics/counts.ts';
import { basisOf } from '../../core/metrics/goal.ts';
import { countsAt } from '../../core/metrics/sweep.ts';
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
  /** At those thresholds, and at the meanings' own. */
  counts: Record<keyof Thresholds, Counts>;
}

/** For the panels that are on screen only while the selected run has been scored. */
export function useTunedRun(): TunedRun {
  const context = useSelectedContext()!;
  const run = useSelectedRun()!;
  const scored = useScores()!.runs[run.id];
  const settled = useThresholds(run)!;
  const thresholds = useDraggedThresholds() ?? settled;
  const { low, high } = scored.sweeps;
  const counts = { low: countsAt(low, thresholds.low), high: countsAt(high, thresholds.high) };
  return { context, run, scored, basis: basisOf(context.tuning), thresholds, counts };
}
