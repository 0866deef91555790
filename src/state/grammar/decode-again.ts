import type { Diagnostic } from '../../core/diagnostic.ts';
import type { GrammarSelection } from '../../core/grammar/language.ts';
import { resolveSettings } from '../../core/settings.ts';
import type { Context, DecodeSpec, Run } from '../../project/schema.ts';
import { cancelDecode, resumeDecode, startDecode } from '../decode/actions.ts';
import { isPending } from '../decode/queue.ts';
import { findContext, findRun, selectRun, updateRun } from '../project/store.ts';
import { splitExtension } from './files.ts';
import { inspect, type Topic } from './inspection.ts';
import { baseRun, grammarView, specOf, updateGrammarView } from './view.ts';

/** The runs that were decoded from the editor since the page opened. */
const drafts = new Set<string>();

function sameSpec(a: DecodeSpec, b: DecodeSpec): boolean {
  const essence = ({ grammars, lexicons }: DecodeSpec): string =>
    JSON.stringify([grammars.active, grammars.sources, lexicons]);
  return essence(a) === essence(b);
}

/** The selected run if it decoded these grammars with this model, else the last that did. */
function lastRunOf(context: Context, active: GrammarSelection['active'], modelId?: string): Run | undefined {
  const namesOf = (some: typeof active): string => JSON.stringify(some.map(({ name }) => name));
  return [baseRun(context), ...context.runs.toReversed()].find((run) => {
    const origin = run?.origin;
    return (
      origin?.kind === 'decoded' &&
      origin.modelId === modelId &&
      namesOf(origin.spec.grammars.active) === namesOf(active)
    );
  });
}

/** The run to draw the next one over. A draft that is overtaken before it ends is stopped, and passed over. */
function runToBeat(context: Context, base: Run | undefined): Run | undefined {
  const { overlay } = grammarView(context.id);
  if (!base || base.id !== overlay?.runId || base.status === 'done') return base ?? context.runs.at(0);
  if (isPending(base)) cancelDecode(context.id, base.id);
  return findRun(context.id, overlay.earlierRunId ?? '');
}

/**
 * Decodes the grammars as they stand, with the model, settings and thresholds of the run that it follows.
 * Gives the error that stopped it, if one did.
 */
export async function decodeAgain(contextId: string, topic: Topic): Promise<Diagnostic | 'unchanged' | 'started'> {
  const { active, diagnostics } = await inspect('typing', topic, (inspector, subject) => inspector.check(subject));
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) return error;

  const context = findContext(contextId)!;
  const base = lastRunOf(context, active, topic.modelId) ?? baseRun(context);
  const baseSpec = base && specOf(base);
  const spec = {
    settings: resolveSettings(),
    ...baseSpec,
    grammars: { ...topic.grammars, active },
    lexicons: topic.lexicons,
  };
  if (baseSpec && sameSpec(spec, baseSpec)) {
    selectRun(contextId, base.id);
    if (base.status === 'done' && base.results.ids.length >= context.set.ids.length) return 'unchanged';
    if (!isPending(base)) resumeDecode(contextId, base.id);
    return 'started';
  }

  const earlier = runToBeat(context, base);
  const name = active.map((grammar) => splitExtension(grammar.name)[0]).join(' + ');
  // The settings that it keeps may have come from a fix.
  const fittedOn = base?.fittedOn.filter(({ kind }) => kind === 'fix');
  const runId = startDecode(contextId, { name, spec, modelId: topic.modelId, fittedOn });
  updateRun(contextId, runId, {
    thresholds: base?.thresholds ?? null,
    meaningThresholds: base?.meaningThresholds ?? [],
  });
  // Older drafts stay in the list, but leave the chart, which would soon be all lines.
  for (const { id } of context.runs) {
    if (drafts.has(id) || id === earlier?.id) updateRun(contextId, id, { shown: id === earlier?.id });
  }
  drafts.add(runId);
  selectRun(contextId, runId);
  updateGrammarView(contextId, { overlay: { runId, earlierRunId: earlier?.id } });
  return 'started';
}
