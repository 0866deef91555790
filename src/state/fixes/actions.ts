// Previews a fix, applies it and undoes it. No file of the user's is written over: a changed grammar is a new file.
import type { GrammarSource } from '../../core/grammar/language.ts';
import { type Fix, FIX_TITLES } from '../../jobs/improve/report.ts';
import type { Context, DecodeSpec, Grammar } from '../../project/schema.ts';
import { startDecode } from '../decode/actions.ts';
import { unusedFileName, withSuffix } from '../grammar/files.ts';
import { filesOf } from '../grammar/view.ts';
import { findContext, removeRun, selectRun, updateContext } from '../project/store.ts';
import { fixesOf, type Found, updateFixes } from './search.ts';

/** A file that a fix changes or adds. */
export interface FixedFile extends GrammarSource {
  /** Null for a lexicon, which is new. */
  originalText: string | null;
}

export function fixedFiles(original: DecodeSpec, { grammars, lexicons }: DecodeSpec): FixedFile[] {
  return [
    ...grammars.sources.map((source, index) => ({ ...source, originalText: original.grammars.sources[index].text })),
    ...lexicons.slice(original.lexicons.length).map((lexicon) => ({ ...lexicon, originalText: null })),
  ].filter(({ text, originalText }) => text !== originalText);
}

function updateFound(contextId: string, change: Partial<Found>): void {
  updateFixes(contextId, { found: { ...fixesOf(contextId).found!, ...change } });
}

function decodeWith(contextId: string, name: string, spec: DecodeSpec): string {
  const { base, report } = fixesOf(contextId).found!;
  return startDecode(contextId, {
    name,
    spec,
    modelId: base.origin.modelId,
    fittedOn: [...base.fittedOn, report.fittedOn],
  });
}

export function previewFix(contextId: string, { kind, spec }: Fix): void {
  const runId = decodeWith(contextId, `${FIX_TITLES[kind].toLowerCase()} (preview)`, spec!);
  updateFound(contextId, { previewIds: { ...fixesOf(contextId).found!.previewIds, [kind]: runId } });
}

export function closePreview(contextId: string, kind: Fix['kind']): void {
  const { [kind]: runId, ...previewIds } = fixesOf(contextId).found!.previewIds;
  if (runId) removeRun(contextId, runId);
  updateFound(contextId, { previewIds });
}

/** The fix's files under names that are free, and its spec in terms of them. */
function asNewFiles(context: Context, { base, report }: Found, spec: DecodeSpec) {
  const original = base.origin.spec;
  const fittedOn = [...base.fittedOn.filter(({ kind }) => kind === 'fix'), report.fittedOn];
  const taken = [...filesOf(context), ...original.grammars.sources];
  const newNames = new Map<string, string>();
  const added: Record<'grammars' | 'lexicons', Grammar[]> = { grammars: [], lexicons: [] };
  for (const { name, text, originalText } of fixedFiles(original, spec)) {
    const isLexicon = originalText === null;
    const file = { name: unusedFileName(isLexicon ? name : withSuffix(name, '-improved'), taken), text, fittedOn };
    newNames.set(name, file.name);
    added[isLexicon ? 'lexicons' : 'grammars'].push(file);
  }
  const bare = ({ name, text }: Grammar): GrammarSource => ({ name, text });
  const grammars = {
    active: spec.grammars.active.map((grammar) => ({ ...grammar, name: newNames.get(grammar.name) ?? grammar.name })),
    sources: [...original.grammars.sources, ...added.grammars.map(bare)],
  };
  return { added, spec: { ...spec, grammars, lexicons: [...original.lexicons, ...added.lexicons.map(bare)] } };
}

export function undoFix(contextId: string): void {
  fixesOf(contextId).found!.applied?.undo();
  updateFound(contextId, { applied: undefined });
}

/** Each fix was found for the same run, so one takes the place of another. */
export function applyFix(contextId: string, fix: Fix): void {
  undoFix(contextId);
  closePreview(contextId, fix.kind);
  const [before, found] = [findContext(contextId)!, fixesOf(contextId).found!];
  const { added, spec } = asNewFiles(before, found, fix.spec!);
  updateContext(contextId, {
    grammars: [...before.grammars, ...added.grammars],
    lexicons: [...before.lexicons, ...added.lexicons],
    activeGrammars: spec.grammars.active,
  });
  const runId = decodeWith(contextId, `${found.base.name} + ${FIX_TITLES[fix.kind].toLowerCase()}`, spec);
  selectRun(contextId, runId);

  // A file that has been edited since holds the user's own work, and stays.
  const without = (files: Grammar[], ours: Grammar[]): Grammar[] =>
    files.filter((file) => !ours.some(({ name, text }) => name === file.name && text === file.text));
  const undo = (): void => {
    removeRun(contextId, runId);
    updateContext(contextId, ({ grammars, lexicons }) => ({
      grammars: without(grammars, added.grammars),
      lexicons: without(lexicons, added.lexicons),
      activeGrammars: before.activeGrammars,
      selectedRunId: found.base.id,
    }));
  };
  updateFound(contextId, { applied: { kind: fix.kind, runId, undo } });
}
