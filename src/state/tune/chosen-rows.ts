import { useCallback } from 'react';
import { thresholdsByRow } from '../../core/metrics/meaning-thresholds.ts';
import { choiceTest, rowsWhere } from '../../core/row-choice.ts';
import { useSelectedRun } from '../project/store.ts';
import { useScores } from './scores.ts';
import type { ListChoice } from './store.ts';
import { useThresholds } from './thresholds.ts';

const MOVED_BY_THRESHOLDS: ListChoice['kind'][] = ['counter', 'false-accepts', 'zone', 'errors'];

function testOf(choice: ListChoice, run: Parameters<typeof choiceTest>[1]): (row: number) => boolean {
  if (choice.kind !== 'false-accepts') return choiceTest(choice, run);
  const [isAI, isAoog] = (['AI', 'Aoog'] as const).map((counter) =>
    choiceTest({ kind: 'counter', counter, at: choice.at }, run),
  );
  return (row) => isAI(row) || isAoog(row);
}

/** The counted rows that `choice` picks from the selected run. The function changes only when its rows may. */
export function useChosenRows(choice: ListChoice): () => Uint32Array {
  const run = useSelectedRun();
  const scores = useScores();
  const settled = useThresholds(run);
  const thresholds = MOVED_BY_THRESHOLDS.includes(choice.kind) ? settled : undefined;
  const [scored, own] = [run && scores?.runs[run.id], run?.meaningThresholds];
  return useCallback(() => {
    const rowCount = scores?.set.ids.length ?? 0;
    if (!scored || !own) return rowsWhere(rowCount, scores?.slice, () => true);
    const thresholdsAt = thresholdsByRow(scored, own, thresholds ?? scored.recommended);
    return rowsWhere(rowCount, scores?.slice, testOf(choice, { ...scored, thresholdsAt }));
  }, [scores, scored, own, choice, thresholds]);
}
