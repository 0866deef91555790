// A context's last search for fixes, as the Fixes screen shows it, and what the user has done with them.
import type { FittedOn } from '../core/fitting.ts';
import type { GrammarSelection, GrammarSource } from '../core/grammar/language.ts';
import type { FixKind } from '../core/improve/changes.ts';
import type { FaBasis } from '../core/metrics/counts.ts';
import type { Interval } from '../core/metrics/statistics.ts';
import type { Sweep } from '../core/metrics/sweep.ts';
import type { DecodeSpec } from './schema.ts';

export interface HeardResult {
  hypothesis: string;
  confidence: number | null;
  decoy?: boolean;
}

export interface ChangedResult {
  id: string;
  before: HeardResult;
  after: HeardResult;
}

/** A curve on held-out speakers, and its best point under the FA ceiling. */
export interface HeldOutCurve {
  sweep: Sweep;
  threshold: number;
  ca: number;
  fa: number;
}

export interface FoundFix {
  kind: FixKind | 'together';
  finding: 'better' | 'worse' | 'unproven' | 'no gain' | 'nothing';
  /** `foldCount` is how many folds chose the same change. */
  changes: { text: string; foldCount: number }[];
  /** Null where nothing was found; the first note then says why. */
  spec: DecodeSpec | null;
  notes: string[];
  before: HeldOutCurve;
  after: HeldOutCurve;
  /** Of the gain in CA. */
  interval: Interval;
  fixed: ChangedResult[];
  broke: ChangedResult[];
  previewRunId?: string;
}

/** All that it takes to undo a fix. */
interface AppliedFix {
  kind: FoundFix['kind'];
  runId: string;
  addedFiles: GrammarSource[];
  earlierActiveGrammars?: GrammarSelection['active'];
}

export interface FixSearch {
  id: string;
  /** The run that the fixes are for, which may since have been deleted. */
  base: { runId: string; name: string; modelId: string; spec: DecodeSpec; fittedOn: FittedOn[] };
  /** The set's own column at the time. Any change to the labels replaces that column. */
  validity: Uint8Array;
  faCeiling: number;
  faBasis: FaBasis;
  foldCount: number;
  fittedOn: FittedOn;
  cautions: string[];
  fixes: FoundFix[];
  applied?: AppliedFix;
}
