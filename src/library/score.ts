import { zoneOf, type Counts, type Zone } from '../core/metrics/counts.ts';
import { DEFAULT_GOAL, type Goal } from '../core/metrics/goal.ts';
import { ownThresholdsOf, type ThresholdPair } from '../core/metrics/meaning-thresholds.ts';
import { recommendThresholds, type Recommendation } from '../core/metrics/recommend.ts';
import { countsAt, sweepRun } from '../core/metrics/sweep.ts';
import type { Recognition } from '../core/results.ts';
import { Validity } from '../core/set.ts';
import { RunBuilder } from '../formats/results/run-builder.ts';
import { setOf } from '../formats/sets/set-builder.ts';
import { scoreRuns } from '../jobs/score/score.ts';

export interface Label {
  id: string;
  transcription?: string;
  meaning?: string;
  /** Left out, it is filled by the workbench's rule. */
  valid?: boolean;
}

export type Result = { id: string } & Partial<Pick<Recognition, 'hypothesis' | 'meaning' | 'confidence' | 'decoy'>>;

export interface Score {
  countsAt(threshold: number): Counts;
  /** The counters at each distinct confidence, highest first. */
  curve(): (Counts & { threshold: number })[];
  recommend(goal?: Partial<Goal>): Recommendation;
}

/** Joins results to labels by id, and judges them as the workbench does. */
export function score(labels: Iterable<Label>, results: Iterable<Result>): Score {
  const rows = Array.from(labels, ({ id, transcription, meaning, valid }) => {
    const stated = valid ? Validity.Valid : Validity.Invalid;
    const unstated = transcription || meaning ? Validity.Unstated : Validity.Unlabelled;
    return { id, transcription, meaning, validity: valid === undefined ? unstated : stated };
  });
  const run = new RunBuilder();
  for (const { id, hypothesis, meaning, confidence, decoy } of results)
    run.add({ id, hypothesis, meaning, confidence, decoy });
  const sweep = sweepRun(scoreRuns(setOf(rows), [], [run.build()]).runs[0].judged);
  return {
    countsAt: (threshold) => countsAt(sweep, threshold),
    curve: () =>
      [...sweep.thresholds].filter(Number.isFinite).map((threshold) => ({ threshold, ...countsAt(sweep, threshold) })),
    recommend: (goal) => recommendThresholds({ curve: sweep, low: sweep, high: sweep }, { ...DEFAULT_GOAL, ...goal }),
  };
}

/** What to do with a result, by thresholds as the workbench exports them. A meaning's own come first. */
export function decide(
  result: Pick<Recognition, 'meaning' | 'confidence' | 'decoy'> & { hypothesis?: string },
  thresholds: ThresholdPair & { meanings?: { meaning: string; low: number; high: number | null }[] },
): Zone {
  if (result.confidence === null || result.decoy) return 'reject';
  const { low, high } = ownThresholdsOf(thresholds.meanings ?? [], result) ?? thresholds;
  return zoneOf(result.confidence, low, high ?? Infinity);
}
