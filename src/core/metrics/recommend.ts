import { allCount, type Counts, invalidWeight } from './counts.ts';
import { basisOf, type Goal } from './goal.ts';
import { faBound } from './intervals.ts';
import type { Sweeps, ThresholdPair } from './meaning-thresholds.ts';
import { lastPassing } from './ranking.ts';
import { RISK } from './statistics.ts';
import { confidenceRange, countsAt, countsAtPoint, lowestPointWhere, pointAtThreshold, type Sweep } from './sweep.ts';

export interface Recommendation extends ThresholdPair {
  /**
   * - `kept`: FA at `high` is under the ceiling, with 95% confidence.
   * - `too-small`: no threshold could show that on so few utterances, and `high` is the lowest with no false accept.
   * - `out-of-reach`: the set is large enough, but no threshold that accepts anything shows it.
   * - `no-confidence`: confidence is absent or the same throughout, and the thresholds accept every result.
   */
  status: 'kept' | 'too-small' | 'out-of-reach' | 'no-confidence';
  /** The one-sided 95% upper bound on FA at `high`: the ceiling that this set can show. */
  faBound: number;
  utterances: number;
  /** The fewest that could show the ceiling, with no false accept among them. */
  utterancesNeeded: number;
}

/** From `high` down, the threshold that gains most: right answers rescued, at the ratio, less wrong ones confirmed. */
export function recommendLow(sweep: Sweep, high: number, goal: Goal): number {
  if (goal.singleThreshold) return high;
  const weight = invalidWeight(sweep.correct + sweep.incorrect, sweep.invalid, goal.invalidShare);
  const gainAt = (point: number) => goal.confirmRatio * sweep.AC[point] - sweep.AI[point] - weight * sweep.Aoog[point];
  const start = pointAtThreshold(sweep, high);
  let best = start;
  for (let point = start + 1; point < sweep.thresholds.length; point++) {
    if (gainAt(point) > gainAt(best)) best = point;
  }
  return best === start ? high : sweep.thresholds[best];
}

/** A round number above every confidence: the top of the usual scales where it is free. */
function thresholdAboveAll([lowest, highest]: [number, number]): number {
  if (lowest >= 0 && highest <= 1) return highest < 1 ? 1 : 1.01;
  return Math.floor(highest) + 1;
}

/** The counts if every correct result were accepted and no other. */
function flawless({ correct, incorrect, invalid }: Sweep): Counts {
  return { AC: correct, AI: 0, RC: 0, RI: incorrect, Aoog: 0, Roog: invalid };
}

export function recommendThresholds(sweeps: Sweeps, goal: Goal): Recommendation {
  const sweep = sweeps.high;
  const basis = basisOf(goal);
  const utterances = allCount(flawless(sweep));
  const bestBound = faBound(flawless(sweep), basis, 'upper');
  const isTooSmall = bestBound > goal.faCeiling;
  const point = isTooSmall
    ? lastPassing(sweep.thresholds.length - 1, (index) => sweep.AI[index] + sweep.Aoog[index] === 0)
    : lowestPointWhere(sweep, (counts) => faBound(counts, basis, 'upper') <= goal.faCeiling);
  const bound = faBound(countsAtPoint(sweep, point), basis, 'upper');
  // With no error, log(1 - bound) is inversely proportional to the number of utterances.
  const logChance = bestBound < 1 ? utterances * Math.log1p(-bestBound) : Math.log(RISK);
  const facts = { faBound: bound, utterances, utterancesNeeded: Math.ceil(logChance / Math.log1p(-goal.faCeiling)) };

  const range = confidenceRange(sweeps.curve);
  if (!range || range[0] === range[1]) {
    const only = range?.[0] ?? 0;
    const boundOnAll = faBound(countsAt(sweep, only), basis, 'upper');
    return { ...facts, low: only, high: only, status: 'no-confidence', faBound: boundOnAll };
  }
  const high = point > 0 ? sweep.thresholds[point] : thresholdAboveAll(range);
  const low = recommendLow(sweeps.low, high, goal);
  const isKept = bound <= goal.faCeiling && sweep.AC[point] > 0;
  return { low, high, status: isTooSmall ? 'too-small' : isKept ? 'kept' : 'out-of-reach', ...facts };
}
