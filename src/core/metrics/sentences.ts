// The findings in words, the same on the page, on the command line and in the report.

import { formatCount, formatPercent, formatPoints, toPercent } from '../format.ts';
import type { Comparison } from './compare.ts';
import { share, type Split, ZONES } from './counts.ts';
import type { Goal } from './goal.ts';
import type { Recommendation } from './recommend.ts';
import { type Interval, RISK } from './statistics.ts';

export function splitTotal(split: Split): number {
  return ZONES.reduce((sum, zone) => sum + split[zone].right + split[zone].wrong, 0);
}

export function tradeOffSentence(split: Split): string {
  const [passed, confirmed, askedAgain] = ZONES.map((zone) =>
    Math.round(100 * share(split[zone].right + split[zone].wrong, splitTotal(split))),
  );
  const misunderstood = Number((100 * share(split.accept.wrong, splitTotal(split))).toPrecision(2));
  const are = (count: number) => `${count} ${count === 1 ? 'is' : 'are'}`;
  const confirmations = split.confirm.right + split.confirm.wrong > 0 ? `, ${are(confirmed)} confirmed` : '';
  const passes = `${passed} ${passed === 1 ? 'passes' : 'pass'}`;
  return `Of 100 answers, ${passes}${confirmations} and ${are(askedAgain)} asked again; ${are(misunderstood)} misunderstood.`;
}

/** A rate that the user typed, with no idle zeros: "1%", "0.25%". */
export function formatLimit(rate: number): string {
  return `${toPercent(rate)}%`;
}

export function formatInterval({ lower, upper }: Interval, digits = 1): string {
  return `${(lower * 100).toFixed(digits)}–${formatPercent(upper, digits)}`;
}

export function recommendationSentence(recommendation: Recommendation, { faCeiling }: Goal): string {
  const { status, faBound, utterances, utterancesNeeded } = recommendation;
  const ceiling = formatLimit(faCeiling);
  // Rounded up, since it is a promise.
  const bound = formatLimit(Math.ceil(faBound * 1e4) / 1e4);
  if (status === 'no-confidence')
    return 'No threshold can be recommended, since the confidences tell no results apart.';
  if (status === 'kept') return `With 95% confidence FA is at most ${bound}, within the ${ceiling} ceiling.`;
  if (status === 'out-of-reach') {
    return `No threshold that accepts anything keeps FA under ${ceiling} with 95% confidence. Listen to the most confident errors: their labels may be wrong.`;
  }
  return `This set is too small to show FA under ${ceiling}: that takes at least ${formatCount(utterancesNeeded)} utterances, and it has ${formatCount(utterances)}. With 95% confidence it shows at most ${bound}, at the lowest threshold with no false accept.`;
}

export function formatP(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
}

export const FINDING_TEXTS = {
  better: 'is better than',
  worse: 'is worse than',
  unproven: 'is not proven to differ from',
};

/** At a low FA two runs can look alike though one recognises far more. Empty where that is not shown. */
export function accuracySentence({ baseline, candidate, recognition, finding }: Comparison): string {
  if (finding !== 'unproven' || recognition.p >= RISK) return '';
  const gain = candidate.accuracy - baseline.accuracy;
  return ` With every result accepted it is ${gain > 0 ? 'better' : 'worse'}, by ${Math.abs(100 * gain).toFixed(1)} points.`;
}

export function comparisonSentence(comparison: Comparison, baseline: string, candidate: string, fa: number): string {
  const { gain, interval, finding, accepts } = comparison;
  const range = `${formatPoints(interval.lower)} to ${formatPoints(interval.upper)}`;
  return `At FA ≤ ${formatLimit(fa)}, ${candidate} ${FINDING_TEXTS[finding]} ${baseline}: ${formatPoints(gain)} points of CA (95% interval ${range}; McNemar ${formatP(accepts.p)}).${accuracySentence(comparison)}`;
}
