// A run keeps the colour that it was given, whatever happens to the runs around it.
import type { Run } from './schema.ts';

/** A run that was stored without a colour takes that of its place in the list. */
export function colourIndexOf(run: Run, runs: readonly Run[]): number {
  return run.colour ?? runs.indexOf(run);
}

export function unusedColourIndex(runs: readonly Run[]): number {
  const used = new Set(runs.map((run) => colourIndexOf(run, runs)));
  let index = 0;
  while (used.has(index)) index++;
  return index;
}
