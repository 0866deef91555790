import { coverageOf, type Interpreter, judgeByOwnCoverage, withMeanings } from '../../core/metrics/coverage.ts';
import { fillLabels } from '../../core/metrics/fill.ts';
import { type JudgedRun, judgeRun } from '../../core/metrics/judge.ts';
import type { ResultColumns } from '../../core/results.ts';
import type { UtteranceSet } from '../../core/set.ts';

export interface RunToScore {
  results: ResultColumns;
  /** The grammar that it was decoded with, where that is known. */
  grammar?: Interpreter;
}

export interface ScoredRun {
  /** The run's results, with the meanings that grammars gave them. */
  results: ResultColumns;
  judged: JudgedRun;
  /** Where the run has a grammar of its own: the rows that it covers, and the run judged by that alone. */
  own?: { covered: Uint8Array; judged: JudgedRun };
}

/** Judges one run against a set whose labels are filled. `grammars` are those of the context. */
export function scoreRun(set: UtteranceSet, grammars: readonly Interpreter[], run: RunToScore): ScoredRun {
  const results = withMeanings(run.results, run.grammar ? [run.grammar] : grammars);
  const judged = judgeRun(set, results);
  if (!run.grammar) return { results, judged };
  const covered = coverageOf(set, run.grammar);
  return { results, judged, own: { covered, judged: judgeByOwnCoverage(set, results, judged, covered) } };
}

/** Fills the labels once, then judges every run against them. */
export function scoreRuns(
  labels: UtteranceSet,
  grammars: readonly Interpreter[],
  runs: readonly RunToScore[],
): { set: UtteranceSet; runs: ScoredRun[] } {
  const set = fillLabels(labels, grammars);
  return { set, runs: runs.map((run) => scoreRun(set, grammars, run)) };
}
