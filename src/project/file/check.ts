// A project file comes from anywhere, so its shape is checked before any of it is used or stored.
import * as z from 'zod/mini';
import { FIX_KINDS } from '../../core/improve/changes.ts';
import { SETTING_NAMES } from '../../core/settings.ts';
import type { TextColumn } from '../../core/text-column.ts';
import type { FixSearch, FoundFix } from '../fix-search.ts';
import type { Context, Project, Run, Tuning } from '../schema.ts';

// Compiling a schema needs `eval`, which the page's policy forbids.
z.config({ jitless: true });

/** A field that is added to the schema does not compile until it is checked here. */
type ChecksOf<Stored> = Record<keyof Stored, z.ZodMiniType>;

const text = z.string();
const texts = z.custom<string[]>((value) => Array.isArray(value) && value.every((item) => typeof item === 'string'));
/** Infinity is one too: a high threshold that is never reached. */
const number = z.custom<number>((value) => typeof value === 'number');
const bytes = z.instanceof(Uint8Array);
const doubles = z.instanceof(Float64Array);

/** An object of columns, each of which has a row for every id. */
function table<Shape extends { ids: typeof texts }>(shape: Shape) {
  return z.object(shape).check(z.refine((columns) => hasRows(columns, (columns as { ids: string[] }).ids.length)));
}

function hasRows(column: unknown, count: number): boolean {
  if (Array.isArray(column) || ArrayBuffer.isView(column)) return (column as unknown[]).length === count;
  const { codes } = column as TextColumn;
  return codes instanceof Uint32Array
    ? codes.length === count
    : Object.values(column as object).every((inner) => hasRows(inner, count));
}

const textColumn = z
  .object({ values: texts, codes: z.instanceof(Uint32Array) })
  .check(z.refine(({ values, codes }) => values[0] === '' && codes.every((code) => code < values.length)));
const textColumns = z.record(text, textColumn);

// Content is never an address here: a file cannot make the page fetch anything.
const storedFile = z.object({ key: text, path: text, sizeBytes: number, content: z.instanceof(Blob) });
const fitting = z.object({ kind: text, name: text, utteranceIds: texts, speakers: texts });
const fittedOn = z.array(fitting);
const diagnostics = z.array(z.object({ severity: z.enum(['error', 'warning']), message: text }));
const source = z.object({ name: text, text });
const thresholds = z.object({ low: number, high: number });

const activeGrammars = z.array(z.object({ name: text, weight: number, rule: z.optional(text) }));

const spec = z.object({
  grammars: z.object({
    active: activeGrammars,
    sources: z.array(source),
  }),
  lexicons: z.array(source),
  settings: z.object(Object.fromEntries(SETTING_NAMES.map((name) => [name, z.optional(number)]))),
  calibration: z.optional(text),
});

const recipe = z.object({ kind: z.literal('decoded'), modelId: text, spec });

const run = z
  .object({
    id: text,
    name: text,
    origin: z.discriminatedUnion('kind', [
      recipe,
      z.object({ kind: z.literal('imported'), format: text, floor: z.nullable(number) }),
      z.object({
        kind: z.literal('calibrated'),
        sourceRunId: text,
        calibrationId: z.nullable(text),
        recipe: z.optional(recipe),
      }),
    ]),
    status: z.enum(['queued', 'decoding', 'done', 'cancelled', 'failed']),
    results: table({ ids: texts, hypotheses: textColumn, meanings: textColumn, confidences: doubles, decoys: bytes }),
    columns: textColumns,
    details: z.array(z.object({ rowCount: z.int(), file: storedFile })),
    diagnostics,
    failures: z.array(z.object({ id: text, message: text })),
    shown: z.boolean(),
    colour: z.optional(z.int().check(z.nonnegative())),
    thresholds: z.nullable(thresholds),
    meaningThresholds: z.array(z.extend(thresholds, { meaning: text })),
    fittedOn,
  } satisfies ChecksOf<Run>)
  .check(z.refine(({ columns, results }) => hasRows(columns, results.ids.length)));

const fixKind = z.enum([...FIX_KINDS, 'together']);
const counts = z.instanceof(Uint32Array);
const sweep = z.object({
  thresholds: doubles,
  AC: counts,
  AI: counts,
  Aoog: counts,
  correct: number,
  incorrect: number,
  invalid: number,
});
const heldOutCurve = z.object({ sweep, threshold: number, ca: number, fa: number });
const heardResult = z.object({ hypothesis: text, confidence: z.nullable(number), decoy: z.optional(z.boolean()) });
const changedResults = z.array(z.object({ id: text, before: heardResult, after: heardResult }));

const foundFix = z.object({
  kind: fixKind,
  finding: z.enum(['better', 'worse', 'unproven', 'no gain', 'nothing']),
  changes: z.array(z.object({ text, foldCount: number })),
  spec: z.nullable(spec),
  notes: texts,
  before: heldOutCurve,
  after: heldOutCurve,
  interval: z.object({ lower: number, upper: number }),
  fixed: changedResults,
  broke: changedResults,
  previewRunId: z.optional(text),
} satisfies ChecksOf<FoundFix>);

const fixSearch = z.object({
  id: text,
  base: z.object({ runId: text, name: text, modelId: text, spec, fittedOn }),
  validity: bytes,
  faCeiling: number,
  faBasis: z.object({ over: z.enum(['all', 'accepted']), invalidShare: z.nullish(number) }),
  foldCount: number,
  fittedOn: fitting,
  cautions: texts,
  fixes: z.array(foundFix).check(z.minLength(1)),
  applied: z.optional(
    z.object({
      kind: fixKind,
      runId: text,
      addedFiles: z.array(source),
      earlierActiveGrammars: z.optional(activeGrammars),
    }),
  ),
} satisfies ChecksOf<FixSearch>);

const context = z.object({
  id: text,
  name: text,
  prompt: text,
  validWhen: text,
  set: table({
    ids: texts,
    audioPaths: textColumn,
    segments: z.optional(z.object({ startSeconds: doubles, endSeconds: doubles, channel: bytes })),
    transcriptions: textColumn,
    meanings: textColumn,
    validity: bytes,
    filled: bytes,
    columns: textColumns,
  }),
  grammars: z.array(z.extend(source, { fittedOn: z.optional(fittedOn) })),
  activeGrammars: z.optional(activeGrammars),
  lexicons: z.array(z.extend(source, { fittedOn: z.optional(fittedOn) })),
  runs: z.array(run),
  selectedRunId: z.nullable(text),
  calibrations: z.array(z.object({ id: text, name: text, text, fittedOn })),
  fixSearch: z.optional(fixSearch),
  tuning: z.object({
    faOver: z.enum(['all', 'accepted']),
    faCeiling: number,
    confirmRatio: number,
    invalidShare: z.nullable(number),
    singleThreshold: z.boolean(),
    testSpeakers: texts,
    audioChannel: z.nullable(z.int()),
  } satisfies ChecksOf<Tuning>),
} satisfies ChecksOf<Context>);

const fitReport = z.object({
  description: text,
  baseName: text,
  contextIds: texts,
  utterances: number,
  speakers: number,
  seconds: number,
  curve: z.array(
    z.object({ iteration: number, stage: text, logLikelihood: z.nullable(number), accuracy: z.nullable(number) }),
  ),
  heldOut: z.nullable(
    z.object({
      gain: number,
      interval: z.object({ lower: number, upper: number }),
      finding: z.enum(['better', 'worse', 'unproven']),
      speakers: number,
      fixed: number,
      broke: number,
      contexts: z.array(z.object({ name: text, valid: number, rightBefore: number, rightAfter: number })),
    }),
  ),
  leftOut: z.array(z.object({ context: number, id: text, transcription: text, reason: text })),
  warnings: diagnostics,
});

const project = z.object({
  name: text,
  note: text,
  contexts: z.array(context),
  selectedContextId: z.nullable(text),
  models: z.array(
    z.object({
      id: text,
      name: text,
      files: z.array(storedFile),
      fittedOn: z.optional(fittedOn),
      report: z.optional(fitReport),
    }),
  ),
});

const manifest = z.object({ version: z.int(), audio: z.array(z.object({ path: text, entry: text })) });

function check(schema: z.ZodMiniType, value: unknown): void {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue) throw new Error(`${issue.path.join('.') || 'its content'} is not as it should be`);
}

export function checkManifest(value: unknown): void {
  check(manifest, value);
}

export function checkProject(value: unknown): asserts value is Omit<Project, 'audio'> {
  check(project, value);
}
