// What a project holds. All of it is plain data that crosses to a worker as it is, and none of it is changed in
// place: an edit makes new objects along its path, which is how autosave finds what to write.
import type { Diagnostic } from '../core/diagnostic.ts';
import type { FittedOn } from '../core/fitting.ts';
import type { GrammarSelection, GrammarSource } from '../core/grammar/language.ts';
import type { ResultColumns } from '../core/results.ts';
import type { UtteranceSet } from '../core/set.ts';
import type { Settings } from '../core/settings.ts';
import type { TextColumn } from '../core/text-column.ts';
import type { FitReport } from '../core/training/report.ts';
import type { FixSearch } from './fix-search.ts';

/** The version of the project file and of the browser's store. */
export const SCHEMA_VERSION = 1;

/** The model that comes with the workbench. It is in no project's list of models. */
export const DEFAULT_MODEL_ID = 'default';

/** A handle on a file. Holding one costs no memory; `openStoredFile` reads it. */
export interface StoredFile {
  /** Stands for this content: other content has another key. */
  key: string;
  path: string;
  sizeBytes: number;
  /** The bytes, or the address of a file that the workbench itself serves. */
  content: Blob | string;
}

export interface Project {
  id: string;
  name: string;
  /** A line that is shown with the project, such as where its data came from. */
  note: string;
  /** The user's own sets go into a project of their own, and not into the example. */
  isExample: boolean;
  contexts: Context[];
  selectedContextId: string | null;
  models: Model[];
  /** By the paths in the sets' `audioPaths`. */
  audio: ReadonlyMap<string, StoredFile>;
}

export type { FittedOn };

/** A Sphinx model folder. */
export interface Model {
  id: string;
  name: string;
  files: StoredFile[];
  fittedOn?: FittedOn[];
  /** Where it was adapted or trained in this project. */
  report?: FitReport & { baseName: string; contextIds: string[] };
}

/** A grammar or a lexicon. */
export interface Grammar extends GrammarSource {
  fittedOn?: FittedOn[];
}

export interface Calibration {
  id: string;
  name: string;
  /** As `DecodeSpec.calibration` takes it. */
  text: string;
  fittedOn: FittedOn[];
}

/** One question. */
export interface Context {
  id: string;
  name: string;
  prompt: string;
  /** The line on what counts as a valid answer. */
  validWhen: string;
  set: UtteranceSet;
  /** Names are unique. */
  grammars: Grammar[];
  /** Those that the Grammar screen decodes together, where the user has chosen them. */
  activeGrammars?: GrammarSelection['active'];
  lexicons: Grammar[];
  runs: Run[];
  selectedRunId: string | null;
  calibrations: Calibration[];
  fixSearch?: FixSearch;
  tuning: Tuning;
}

export interface Tuning {
  /** The denominator of the FA rate. */
  faOver: 'all' | 'accepted';
  /** From 0 to 1. */
  faCeiling: number;
  /** How many wrong answers it is worth confirming to rescue one right answer. */
  confirmRatio: number;
  /** The share of invalid answers in production, from 0 to 1; null takes the set's own. */
  invalidShare: number | null;
  /** Accept or reject, with no confirmation between. */
  singleThreshold: boolean;
  /** Locked away: nothing is fitted on them, and they are shown on request. */
  testSpeakers: string[];
  /** Counts from 0; null leaves the choice to the audio reader. A segment's own channel comes first. */
  audioChannel: number | null;
}

/** On the run's own scale of confidence. */
export interface Thresholds {
  low: number;
  high: number;
}

export interface MeaningThresholds extends Thresholds {
  meaning: string;
}

/** Everything but the audio and the model that a decode's results depend on. */
export interface DecodeSpec {
  grammars: GrammarSelection;
  lexicons: GrammarSource[];
  settings: Settings;
  calibration?: string;
}

/** The model and spec of a decode. */
export interface Recipe {
  kind: 'decoded';
  modelId: string;
  spec: DecodeSpec;
}

export type RunOrigin =
  | Recipe
  | {
      kind: 'imported';
      format: string;
      /** The log holds no result below this confidence; null where it is whole. */
      floor: number | null;
    }
  | {
      kind: 'calibrated';
      sourceRunId: string;
      calibrationId: string | null;
      /** The source's, once that has been deleted. Read it through `recipeOf`. */
      recipe?: Recipe;
    };

/** A run that is `queued` or `decoding` when its project opens carries on from the results that it has. */
type RunStatus = 'queued' | 'decoding' | 'done' | 'cancelled' | 'failed';

/** Whole results, with words, N-best and features, as JSON Lines. A run's chunks follow the rows of its columns. */
export interface DetailChunk {
  rowCount: number;
  file: StoredFile;
}

export interface Run {
  id: string;
  name: string;
  origin: RunOrigin;
  status: RunStatus;
  results: ResultColumns;
  /** An imported run's further columns, by name, row for row with `results`. */
  columns: Record<string, TextColumn>;
  /** Empty where the columns are all that there is. Read through `run-details.ts`. */
  details: DetailChunk[];
  /** Warnings, and why the run failed if it did. */
  diagnostics: Diagnostic[];
  /** The utterances that could not be decoded. The run lacks them, so they are tried again when it is resumed. */
  failures: { id: string; message: string }[];
  /** Whether its curve is drawn. */
  shown: boolean;
  /** Its place among the colours of runs. Read it through `colourIndexOf`. */
  colour?: number;
  /** Null until the user sets them. */
  thresholds: Thresholds | null;
  meaningThresholds: MeaningThresholds[];
  fittedOn: FittedOn[];
}
