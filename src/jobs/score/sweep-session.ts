// Keeps one context's columns, and works out again only what a change touches. It lives in the sweep worker.
import { InputError } from '../../core/diagnostic.ts';
import type { GrammarSelection, GrammarSource } from '../../core/grammar/language.ts';
import { mismatchCaution } from '../../core/metrics/cautions.ts';
import { coverageOf, judgeByOwnCoverage, lacksMeanings, withMeanings } from '../../core/metrics/coverage.ts';
import { countLabels, type LabelCounts } from '../../core/metrics/fill.ts';
import { basisOf } from '../../core/metrics/goal.ts';
import { curveBand, rateIntervals, type BandPoint, type RateIntervals } from '../../core/metrics/intervals.ts';
import { judgeRun, rejudgeRun, Verdict, whyNoThreshold, type JudgedRun } from '../../core/metrics/judge.ts';
import { pinnedRun, sweepsUnder, type Sweeps } from '../../core/metrics/meaning-thresholds.ts';
import { recommendThresholds, type Recommendation } from '../../core/metrics/recommend.ts';
import { speakerGroups, speakerSlice, type SpeakerSide } from '../../core/metrics/speakers.ts';
import { sweepRun, type Slice, type Sweep } from '../../core/metrics/sweep.ts';
import type { ResultColumns } from '../../core/results.ts';
import { rowsWhere } from '../../core/row-choice.ts';
import { filterSlice, type SetFilter } from '../../core/set-filter.ts';
import type { UtteranceSet } from '../../core/set.ts';
import type { Run, Tuning } from '../../project/schema.ts';
import { Memo } from '../memo.ts';
import { applyPatch, diff, type Patch } from './patch.ts';
import { countFitted, meaningGivers } from './stored-runs.ts';

export interface RunInput extends Pick<Run, 'results' | 'meaningThresholds' | 'fittedOn'> {
  /** What it was decoded with; null for an imported run. */
  grammars: GrammarSelection | null;
  wantsBand: boolean;
  wantsOwnCoverage: boolean;
}

export interface SweepInput {
  set: UtteranceSet;
  /** They give meanings to imported results that have only words. */
  grammars: GrammarSource[];
  tuning: Tuning;
  side: SpeakerSide;
  filter: SetFilter;
  runs: Record<string, RunInput>;
}

export interface RunScore {
  judged: JudgedRun;
  /** In place of the results' own columns, where a grammar gave meanings to their words. */
  interpreted: Pick<ResultColumns, 'meanings' | 'decoys'> | null;
  /** 1 for each row that the run's own grammar covers; null where it has no grammar. */
  covered: Uint8Array | null;
  /** From the tuning speakers, whatever the filter. */
  recommended: Recommendation;
  noThreshold: string | null;
  /** A warning that right words have the wrong meaning. */
  meaningMismatch: string | false;
  /** Why a grammar could not be used. */
  problem: string | null;
  /** The rest counts only the slice. */
  sweeps: Sweeps;
  ownCoverageSweep: Sweep | null;
  band: BandPoint[] | null;
  correctUncovered: number;
  /** Utterances that the run's model, weights or calibration were fitted on, or whose speakers they were. */
  notHeldOut: number;
}

export interface SweepOutput {
  labels: LabelCounts;
  /** The rows that pass the filter, on the chosen side of the speakers; null is all. */
  slice: Slice | null;
  runs: Record<string, RunScore>;
}

export class SweepSession {
  private held?: { input: SweepInput; output: SweepOutput };
  private readonly memo = new Memo();

  /** Takes what changed in the input, and gives what changed in the output. */
  async update(patch: Patch | null): Promise<Patch | null> {
    const input = applyPatch(this.held?.input, patch);
    const { set, filter, side, tuning } = input;
    const slice = this.memo.get('slice', [set, filter, side, tuning.testSpeakers], () => {
      const [filtered, speakers] = [filterSlice(set, filter), speakerSlice(set, tuning.testSpeakers, side)];
      return filtered && speakers ? filtered.map((passes, row) => passes & speakers[row]) : (filtered ?? speakers);
    });
    const output: SweepOutput = { labels: this.memo.get('labels', [set], () => countLabels(set)), slice, runs: {} };
    for (const id of Object.keys(input.runs)) output.runs[id] = await this.score(id, input, slice);
    this.memo.forgetUnused();
    const changes = diff(this.held?.output, output);
    this.held = { input, output };
    return changes;
  }

  /** 95% intervals on a run's rates at a high threshold; null where the run has gone. */
  intervals(runId: string, high: number): RateIntervals | null {
    if (!this.held?.input.runs[runId]) return null;
    const { input, output } = this.held;
    const { results, meaningThresholds } = input.runs[runId];
    const { judged, interpreted } = output.runs[runId];
    const run = pinnedRun({ results: { ...results, ...interpreted }, judged }, meaningThresholds, 'high');
    return rateIntervals(run, speakerGroups(input.set), output.slice, basisOf(input.tuning), high);
  }

  /** The memory of the sweeps that are new. It can be handed over, since the session never reads a sweep twice. */
  sweepBuffers(): ArrayBuffer[] {
    const buffers = Object.values(this.held?.output.runs ?? {})
      .flatMap(({ sweeps }) => Object.values(sweeps))
      .flatMap(({ thresholds, AC, AI, Aoog }) => [thresholds, AC, AI, Aoog].map(({ buffer }) => buffer as ArrayBuffer));
    return [...new Set(buffers)].filter((buffer) => buffer.byteLength > 0);
  }

  /** What grammars add to a run: meanings for bare words, and its own coverage. */
  private async interpret(id: string, { set, grammars: sources, runs }: SweepInput) {
    const { memo } = this;
    const { results, grammars } = runs[id];
    try {
      const own =
        grammars &&
        (await memo.get(`${id} language`, [grammars], async () =>
          (await import('../language/language.ts')).loadLanguage(grammars),
        ));
      const needsOthers = !own && memo.get(`${id} lacks meanings`, [results], () => lacksMeanings(results));
      const others = needsOthers
        ? await memo.get('languages', [sources], () => meaningGivers(results, null, sources))
        : null;
      return {
        results: memo.get(`${id} meanings`, [results, own, others], () =>
          withMeanings(results, own ? [own] : (others ?? [])),
        ),
        covered: own && memo.get(`${id} covered`, [set.transcriptions, own], () => coverageOf(set, own)),
        problem: null,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { results, covered: null, problem: error.message };
    }
  }

  private async score(id: string, input: SweepInput, slice: Slice | null): Promise<RunScore> {
    const { set, tuning } = input;
    const { meaningThresholds, fittedOn, wantsBand, wantsOwnCoverage } = input.runs[id];
    const keep = <Value>(name: string, inputs: unknown[], compute: () => Value) =>
      this.memo.get(`${id} ${name}`, inputs, compute);

    const { results, covered, problem } = await this.interpret(id, input);
    // An edit to the labels needs no new join or sort.
    const first = keep('joined', [set.ids, results], () => ({ set, judged: judgeRun(set, results) }));
    const judged = keep('judged', [set, first], () =>
      set === first.set ? first.judged : rejudgeRun(set, results, first.judged),
    );
    const sweepsOver = (rows: Slice | null) => sweepsUnder({ results, judged }, meaningThresholds, rows);
    const isCorrectUncovered = (row: number) => judged.verdicts[row] === Verdict.Correct && !covered?.[row];
    return {
      judged,
      interpreted: results === input.runs[id].results ? null : { meanings: results.meanings, decoys: results.decoys },
      covered,
      problem,
      recommended: keep('recommended', [judged, meaningThresholds, tuning], () =>
        recommendThresholds(sweepsOver(speakerSlice(set, tuning.testSpeakers, 'tuning')), tuning),
      ),
      noThreshold: keep('no threshold', [first], () => whyNoThreshold(judged)),
      meaningMismatch: keep('mismatch', [judged], () => mismatchCaution({ labels: set, results, judged, slice: null })),
      sweeps: keep('sweeps', [judged, meaningThresholds, slice], () => sweepsOver(slice)),
      ownCoverageSweep: keep('own coverage', [judged, covered, slice, wantsOwnCoverage], () =>
        covered && wantsOwnCoverage ? sweepRun(judgeByOwnCoverage(set, results, judged, covered), slice) : null,
      ),
      band: keep('band', [judged, slice, tuning, wantsBand], () =>
        wantsBand ? curveBand(judged, speakerGroups(set), slice, basisOf(tuning)) : null,
      ),
      correctUncovered: keep('uncovered', [judged, covered, slice], () =>
        covered ? rowsWhere(covered.length, slice, isCorrectUncovered).length : 0,
      ),
      notHeldOut: keep('fitted', [set, fittedOn, slice], () => countFitted(set, fittedOn, slice)),
    };
  }
}
