import { transfer } from 'comlink';
import type { Patch } from '../../src/jobs/score/patch.ts';
import { SweepSession } from '../../src/jobs/score/sweep-session.ts';
import { expose } from '../../src/platform/browser/expose.ts';

const session = new SweepSession();

const api = {
  async update(patch: Patch | null): Promise<{ changes: Patch | null }> {
    return transfer({ changes: await session.update(patch) }, session.sweepBuffers());
  },
  intervals: session.intervals.bind(session),
};

export type SweepApi = typeof api;
expose(api);
