// Sends each of a run's errors to the worker that can explain it.
import workerUrl from '../../../workers/browser/explain.ts?worker&url';
import type { Explanation, Question } from '../../core/explain/causes.ts';
import { type JudgedRun, Verdict } from '../../core/metrics/judge.ts';
import { countedRows, heardAt } from '../../core/metrics/study.ts';
import type { Slice } from '../../core/metrics/sweep.ts';
import type { UtteranceSet } from '../../core/set.ts';
import { textAt } from '../../core/text-column.ts';
import { workOverSet } from '../../jobs/decode/decode-set.ts';
import type { UndecodedExplainer } from '../../jobs/explain/undecoded.ts';
import { browserWorker } from '../../platform/browser/worker.ts';
import { recipeOf } from '../../project/recipe.ts';
import type { Context, Run, StoredFile } from '../../project/schema.ts';
import { utteranceAudio } from '../../project/utterance-audio.ts';
import { decodeItems, decodePool, sidePool } from '../decode/workers.ts';
import { modelOf } from '../models/models.ts';
import { currentProject } from '../project/store.ts';
import type { ScoredRun } from '../tune/scores.ts';

const UNDECODED_BATCH = 200;
const WATCHDOG_MS = 120_000;

const worker = browserWorker<UndecodedExplainer>(workerUrl);

/** A judged run. The context has the set that it was judged on. */
export interface Subject {
  context: Context;
  run: Run;
  scored: ScoredRun;
}

export function validRows(judged: JudgedRun, slice?: Slice | null): Uint32Array {
  return countedRows({ judged, slice }).filter((row) => judged.verdicts[row] !== Verdict.Invalid);
}

export function questionAt(set: UtteranceSet, scored: ScoredRun, row: number): Question {
  return {
    id: set.ids[row],
    transcription: textAt(set.transcriptions, row),
    meaning: textAt(set.meanings, row),
    hypothesis: heardAt(scored, 'hypotheses', row),
  };
}

interface Asking {
  /** For the one utterance on show: it is aligned too, and does not wait behind a set. */
  isInspected?: boolean;
  signal?: AbortSignal;
  onExplained(explanations: Explanation[]): void;
}

export async function explainRows({ context, run, scored }: Subject, rows: number[], asking: Asking): Promise<void> {
  const { isInspected = false, signal, onExplained } = asking;
  const { set } = context;
  const recipe = recipeOf(context, run);
  const failed = new Set(run.failures.map(({ id }) => id));
  const audioAt = (row: number) => utteranceAudio(currentProject(), context, row);
  const [decodable, undecodable, skipped]: number[][] = [[], [], []];
  for (const row of rows) {
    if (scored.judged.resultRows[row] < 0 && !failed.has(set.ids[row])) skipped.push(row);
    else (recipe && audioAt(row) ? decodable : undecodable).push(row);
  }
  onExplained(skipped.map((row) => ({ id: set.ids[row], cause: 'notDecoded' })));

  const grammars = recipe?.spec.grammars ?? context.grammars;
  for (let start = 0; start < undecodable.length && !signal?.aborted; start += UNDECODED_BATCH) {
    const some = undecodable.slice(start, start + UNDECODED_BATCH);
    const errors = some.map((row) => ({ ...questionAt(set, scored, row), audio: audioAt(row) }));
    const otherwise = recipe ? 'noAudio' : 'imported';
    onExplained(
      await worker.call((remote) => remote.explain(errors, grammars, otherwise), { watchdogMs: WATCHDOG_MS }),
    );
  }

  if (!recipe || decodable.length === 0) return;
  const questions = new Map(decodable.map((row) => [set.ids[row], questionAt(set, scored, row)]));
  await workOverSet<StoredFile, Explanation>(
    isInspected ? sidePool : decodePool,
    { model: await modelOf(recipe.modelId), spec: recipe.spec, items: decodeItems(context, decodable) },
    {
      run: (remote, batch) =>
        remote.explain(batch, new Map(batch.items.map(({ id }) => [id, questions.get(id)!])), isInspected),
      lost: ({ id }, detail) => ({ id, cause: 'failed', detail }),
    },
    { signal, onResults: onExplained },
  );
}
