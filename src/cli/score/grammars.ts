// The grammars' part in `score` and `report`: filling the labels, and giving meanings to bare words.
import { formatDiagnostic } from '../../core/diagnostic.ts';
import type { GrammarSource } from '../../core/grammar/language.ts';
import { fillLabels } from '../../core/metrics/fill.ts';
import type { ImportedRun } from '../../core/results.ts';
import type { UtteranceSet } from '../../core/set.ts';
import { grammarsOf, meaningGivers } from '../../jobs/score/stored-runs.ts';
import { type ScoredRun, scoreRun, scoreRuns } from '../../jobs/score/score.ts';
import type { Run } from '../../project/schema.ts';
import { type GrammarOptions, loadGrammarSelection } from '../inputs/grammar-options.ts';
import type { LoadedSet } from '../inputs/load.ts';

interface Judged {
  set: UtteranceSet;
  runs: ScoredRun[];
  /** Those that `--grammar` named. */
  grammars: GrammarSource[];
}

async function judgeWithGrammars(set: UtteranceSet, runs: ImportedRun[], options: GrammarOptions): Promise<Judged> {
  const selection = await loadGrammarSelection(options);
  const language = await (await import('../../jobs/language/language.ts')).loadLanguage(selection);
  for (const warning of language.warnings) console.error(`warning: ${formatDiagnostic(warning)}`);
  return { ...scoreRuns(set, [language], runs), grammars: selection.sources };
}

/** Without `--grammar`, a project's runs (`stored`, where they are such) take their grammars as they do on the page. */
export async function judgeInputs(
  { set: labels, context }: LoadedSet,
  imported: ImportedRun[],
  stored: (Run | undefined)[],
  options: GrammarOptions,
): Promise<Judged> {
  if (options.grammar) return judgeWithGrammars(labels, imported, options);
  const set = fillLabels(labels, []);
  const runs: ScoredRun[] = [];
  for (const [index, { results }] of imported.entries()) {
    const givers = context ? await meaningGivers(results, grammarsOf(context, stored[index]), context.grammars) : [];
    runs.push(scoreRun(set, givers, { results }));
  }
  return { set, runs, grammars: [] };
}
