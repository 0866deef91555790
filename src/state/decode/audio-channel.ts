import { newRun } from '../../project/create.ts';
import type { Context, Run } from '../../project/schema.ts';
import { cancelDecode } from './actions.ts';
import { updateRun, updateTuning } from '../project/store.ts';

export function decodedRuns({ runs }: Context): Run[] {
  return runs.filter(({ origin }) => origin.kind === 'decoded');
}

/** The results of the other channel are of another sound, so each decoded run starts over. */
export function chooseChannel(context: Context, audioChannel: number | null): void {
  const runs = decodedRuns(context);
  for (const { id } of runs) cancelDecode(context.id, id);
  updateTuning(context.id, { audioChannel });
  for (const { id, name, origin } of runs) {
    const { results, details, diagnostics, failures } = newRun({ name, origin });
    updateRun(context.id, id, { results, details, diagnostics, failures, status: 'queued' });
  }
}
