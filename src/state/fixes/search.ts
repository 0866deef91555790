// Each context's search for fixes, and what came of it. None of it is saved.
import { proxy } from 'comlink';
import { create } from 'zustand';
import type { ImproveApi } from '../../../workers/browser/improve.ts';
import workerUrl from '../../../workers/browser/improve.ts?worker&url';
import type { UtteranceSet } from '../../core/set.ts';
import { basisOf } from '../../core/metrics/goal.ts';
import { DEFAULT_SECONDS, type Fix, type ImproveProgress, type ImproveReport } from '../../jobs/improve/report.ts';
import { poolWorkshop } from '../../jobs/improve/workshop.ts';
import { browserWorker } from '../../platform/browser/worker.ts';
import type { Context, Run } from '../../project/schema.ts';
import { decodeItems, decodePool } from '../decode/workers.ts';
import { modelOf } from '../models/models.ts';

export type DecodedRun = Run & { origin: { kind: 'decoded' } };

export interface Found {
  report: ImproveReport;
  /** The run that the fixes are for, and the set, as they were when the search began. */
  base: DecodedRun;
  set: UtteranceSet;
  /** The runs that preview them. */
  previewIds: Partial<Record<Fix['kind'], string>>;
  applied?: { kind: Fix['kind']; runId: string; undo(): void };
}

interface FixesState {
  seconds: number;
  seed: number;
  running?: { progress: ImproveProgress; cancel(): void };
  error?: string;
  found?: Found;
}

const FIRST_STATE: FixesState = { seconds: DEFAULT_SECONDS, seed: 1 };
const useStates = create<Record<string, FixesState>>(() => ({}));

export function useFixes(contextId: string): FixesState {
  return useStates((states) => states[contextId] ?? FIRST_STATE);
}

export function fixesOf(contextId: string): FixesState {
  return useStates.getState()[contextId] ?? FIRST_STATE;
}

export function updateFixes(contextId: string, change: Partial<FixesState>): void {
  useStates.setState({ [contextId]: { ...fixesOf(contextId), ...change } });
}

export function isDecoded(run: Run | undefined): run is DecodedRun {
  return run?.origin.kind === 'decoded';
}

/** `filledSet` is the context's set with its labels filled. */
export async function findFixes(context: Context, base: DecodedRun, filledSet: UtteranceSet): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const onProgress = (progress: ImproveProgress): void => {
    if (!signal.aborted) updateFixes(context.id, { running: { progress, cancel: () => controller.abort() } });
  };
  updateFixes(context.id, { error: undefined });
  onProgress({ stage: 'Starting', done: 0 });

  const items = decodeItems(context);
  const withAudio = new Set(items.map(({ id }) => id));
  const { tuning } = context;
  const { seconds, seed } = fixesOf(context.id);
  const request = {
    set: filledSet,
    rows: [...filledSet.ids.keys()].filter((row) => withAudio.has(filledSet.ids[row])),
    testSpeakers: tuning.testSpeakers,
    spec: base.origin.spec,
    fittedOn: base.fittedOn,
    ceiling: { fa: tuning.faCeiling, basis: basisOf(tuning) },
    seconds,
    seed,
  };
  const worker = browserWorker<ImproveApi>(workerUrl);
  try {
    const workshop = poolWorkshop(
      decodePool,
      { model: await modelOf(base.origin.modelId), items },
      { onProgress, signal },
    );
    const report = await worker.call((remote) => remote.improve(request, proxy(workshop)), { signal });
    updateFixes(context.id, { found: { report, base, set: context.set, previewIds: {} } });
  } catch (error) {
    if (!signal.aborted) updateFixes(context.id, { error: (error as Error).message });
  }
  // A late word of progress must not bring the bar back.
  controller.abort();
  worker.stop();
  updateFixes(context.id, { running: undefined });
}
