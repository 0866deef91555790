// A meaning can have thresholds of its own, which apply to the results that have that meaning. Those results are
// then accepted or not wherever the run's threshold stands, so they are pinned, and the rest is swept as usual.

import { meaningKey } from '../meaning.ts';
import type { Recognition } from '../results.ts';
import { wordsKey } from '../transcription.ts';
import type { JudgedRun } from './judge.ts';
import { rankConfidences } from './ranking.ts';
import type { Study } from './study.ts';
import { type Slice, type Sweep, sweepRun } from './sweep.ts';

export interface ThresholdPair {
  low: number;
  high: number;
}

/** A `high` of Infinity always confirms. */
export type OwnThresholds = ThresholdPair & { meaning: string };

type Judged = Pick<Study, 'results' | 'judged'>;

type Answer = Pick<Recognition, 'meaning'> & Partial<Pick<Recognition, 'hypothesis'>>;

/** The thresholds of one result's meaning, or of its words where it has no meaning. */
export function ownThresholdsOf<Own extends { meaning: string }>(
  own: readonly Own[],
  { meaning, hypothesis = '' }: Answer,
): Own | undefined {
  const key = meaning ? meaningKey(meaning) : wordsKey(hypothesis);
  return own.findLast((entry) => meaningKey(entry.meaning) === key);
}

/** The thresholds that apply to each row of the set: its result's meaning's own, else the run's. */
export function thresholdsByRow<Fallback>(
  { results, judged }: Judged,
  own: readonly OwnThresholds[],
  runThresholds: Fallback,
): (row: number) => ThresholdPair | Fallback {
  if (own.length === 0) return () => runThresholds;
  const ownByKey = new Map(own.map((entry) => [meaningKey(entry.meaning), entry]));
  const byMeaning = results.meanings.values.map((meaning) => ownByKey.get(meaningKey(meaning)));
  const byWords = results.hypotheses.values.map((words) => ownByKey.get(wordsKey(words)));
  return (row) => {
    const resultRow = judged.resultRows[row];
    if (resultRow < 0) return runThresholds;
    const meaning = results.meanings.codes[resultRow];
    return (meaning ? byMeaning[meaning] : byWords[results.hypotheses.codes[resultRow]]) ?? runThresholds;
  };
}

/** The run as one of its two thresholds meets it: pinned results have a confidence of Infinity or NaN. */
export function pinnedRun(run: Judged, own: readonly OwnThresholds[], which: keyof ThresholdPair): JudgedRun {
  if (own.length === 0) return run.judged;
  const ownAt = thresholdsByRow(run, own, null);
  const confidences = run.judged.confidences.map((confidence, row) => {
    const threshold = ownAt(row)?.[which];
    if (threshold === undefined) return confidence;
    return confidence >= threshold && threshold < Infinity ? Infinity : NaN;
  });
  const { order } = run.judged.ranking;
  const always = order.filter((row) => confidences[row] === Infinity);
  const swept = order.filter((row) => Number.isFinite(confidences[row]));
  const pinnedOrder = new Uint32Array(always.length + swept.length);
  pinnedOrder.set(always);
  pinnedOrder.set(swept, always.length);
  return { ...run.judged, confidences, ranking: rankConfidences(confidences, pinnedOrder) };
}

/** `curve` has one threshold for all results. `low` and `high` give the counters, own thresholds included. */
export type Sweeps = Record<'curve' | keyof ThresholdPair, Sweep>;

export function sweepsUnder(run: Judged, own: readonly OwnThresholds[], slice?: Slice | null): Sweeps {
  const curve = sweepRun(run.judged, slice);
  if (own.length === 0) return { curve, low: curve, high: curve };
  const [low, high] = (['low', 'high'] as const).map((which) => sweepRun(pinnedRun(run, own, which), slice));
  return { curve, low, high };
}
