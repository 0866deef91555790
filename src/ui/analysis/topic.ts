import { useScores } from '../../state/tune/scores.ts';
import type { Run } from '../../project/schema.ts';
import { useSpeakerSide } from '../../state/tune/speaker-side.ts';
import { useTuneStore } from '../../state/tune/store.ts';

/** Names the runs and the utterances that figures are about. */
export function useTopic(...runs: (Run | undefined)[]): string {
  const scores = useScores();
  const filter = useTuneStore((state) => state.filter);
  const side = useSpeakerSide((state) => state.side);
  return JSON.stringify([scores?.contextId, scores?.set.ids.length, filter, side, runs.map((run) => run?.id)]);
}
