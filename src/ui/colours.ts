import { colourIndexOf } from '../project/run-colours.ts';
import type { Run } from '../project/schema.ts';

const SERIES_COLOURS = 8;

/** The CSS colour of the nth series of a chart. */
export function seriesColour(index: number): string {
  return `var(--series-${index % SERIES_COLOURS})`;
}

/** `runs` are all those of its context. */
export function runColour(run: Run, runs: readonly Run[]): string {
  return seriesColour(colourIndexOf(run, runs));
}
