// From a run's results to rows of values, one for each result that can be calibrated.
import {
  addColumn,
  baseLogOdds,
  canCalibrate,
  heardKey,
  meaningInput,
  measuresOf,
  rivalIn,
  valuesOf,
  type Base,
  type ColumnInput,
  type EngineResult,
} from '../../core/calibration/calibration.ts';
import { chooseInputs, type LabelledInput, type Observation } from '../../core/calibration/inputs.ts';
import { knotsOf } from '../../core/calibration/scale.ts';
import { DEFAULT_CLASSIFIER } from '../../core/confidence/assess.ts';
import { setRowsOf } from '../../core/metrics/join.ts';
import { textAt, type TextColumn } from '../../core/text-column.ts';
import { DECODE_FEATURES } from './in-decode.ts';

export type Results = Iterable<EngineResult> | AsyncIterable<EngineResult>;

export interface Material {
  /** In the order of the run's columns. */
  results: Results;
  /** For each row of the set, its result's row, or -1. */
  resultRows: Int32Array;
  /** The rows of the set that are fitted on. */
  rows: Uint32Array;
  groups: Uint32Array;
  columns: (ColumnInput & TextColumn)[];
  usesMeaning: boolean;
}

export interface Encoded {
  base: Base;
  inputs: LabelledInput[];
  /** By result row; null for a result that gets no confidence. */
  values: (number[] | null)[];
}

const isOurs = ({ confidence, features }: EngineResult): boolean =>
  Number.isFinite(confidence) && DECODE_FEATURES.every((name) => features?.[name] !== undefined);

/** Words and N-best lists are many, so only what is read of them is kept. */
function slim({ hypothesis, meaning, confidence, features, words, nbest = [] }: EngineResult): EngineResult {
  const rival = rivalIn(nbest);
  const wordConfidences = words?.map((word) => ({ confidence: word.confidence }));
  return { hypothesis, meaning, confidence, features, words: wordConfidences, nbest: rival && [nbest[0], rival] };
}

export async function encodeResults(material: Material): Promise<Encoded> {
  const { resultRows, rows, groups, columns, usesMeaning } = material;
  const results: EngineResult[] = [];
  for await (const result of material.results) results.push(slim(result));
  const fitted = Array.from(rows, (row) => results[resultRows[row]]);
  const base: Base = fitted.every(isOurs)
    ? { kind: 'features', classifier: DEFAULT_CLASSIFIER }
    : { kind: 'confidence', knots: knotsOf(fitted.map(({ confidence }) => confidence ?? NaN)) };
  if (base.kind === 'features') {
    // A decode gives no others.
    for (const result of results) result.features &&= onlyOurs(result.features);
  }

  const setRows = setRowsOf(material, results.length);
  const observations = results.map((result, resultRow): Observation => {
    const row = setRows[resultRow];
    const features = measuresOf(result, base.kind);
    if (row >= 0) for (const column of columns) addColumn(features, column, textAt(column, row));
    return { row, group: groups[row], heard: heardKey(result), features };
  });
  const seen = Array.from(rows, (row) => observations[resultRows[row]]);
  const inputs = chooseInputs(seen, columns, usesMeaning);
  const names = new Set(inputs.map(({ name }) => name));
  const values = results.map((result, resultRow) => {
    if (!canCalibrate(base, result)) return null;
    const { features, heard } = observations[resultRow];
    const meaning = meaningInput(heard);
    if (names.has(meaning)) features[meaning] = 1;
    return valuesOf(baseLogOdds(base, result), inputs, features);
  });
  return { base, inputs, values };
}

function onlyOurs(features: Record<string, number>): Record<string, number> {
  if (Object.keys(features).length === DECODE_FEATURES.length) return features;
  return Object.fromEntries(DECODE_FEATURES.map((name) => [name, features[name]]));
}
