import { confidenceRange } from '../../core/metrics/sweep.ts';
import type { Run } from '../../project/schema.ts';
import type { ScoredRun } from '../../state/tune/scores.ts';
import { confidenceAxis, type ConfidenceAxis } from '../charts/confidence-axis.ts';
import { floorOf } from '../runs/use-run-curves.ts';

/** The share of the axis that shows the unknown range under a log's floor. */
const UNKNOWN_SHARE = 0.15;

/** It spans the whole run, so that no filter moves it. */
export function axisOf(run: Run, { judged }: ScoredRun): ConfidenceAxis {
  const [lowest, highest] = confidenceRange(judged.ranking) ?? [0, 1];
  const floor = floorOf(run);
  if (floor === null) return confidenceAxis(lowest, highest);
  return confidenceAxis(Math.min(lowest, floor >= 0 ? 0 : floor - UNKNOWN_SHARE * (highest - floor)), highest);
}
