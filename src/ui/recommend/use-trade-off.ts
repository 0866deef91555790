import { atInvalidShare, splitOf } from '../../core/metrics/counts.ts';
import { tradeOffSentence } from '../../core/metrics/sentences.ts';
import { useTunedRun } from '../tune/use-tuned-run.ts';

export function useTradeOffSentence(): string {
  const { counts, basis } = useTunedRun();
  const [low, high] = [counts.low, counts.high].map((raw) => atInvalidShare(raw, basis.invalidShare));
  return tradeOffSentence(splitOf(low, high));
}
