import { confirmed, draftTranscription, labelFromDraft, type Draft } from '../../core/labels/draft.ts';
import { applyEdit, editForIdentical, inverseOf, labelAt, type LabelEdit } from '../../core/labels/edit.ts';
import type { Context } from '../../project/schema.ts';
import { findContext, selectedContext, updateContext } from '../project/store.ts';
import { readTranscription } from './grammars.ts';
import { useLabelStore, visitRow, type LabelHistory } from './store.ts';

const UNDO_STEPS = 1000;

let lastChange = Promise.resolve();
let lastSaved: object | undefined;

/** A save waits for the grammars while the user goes on, so changes queue up, and each sees the one before. */
function inTurn(contextId: string, change: (context: Context) => void | Promise<void>): void {
  lastChange = lastChange
    .then(() => {
      const context = findContext(contextId);
      return context && change(context);
    })
    .catch(reportError);
}

export function historyOf({ id, set }: Context, histories = useLabelStore.getState().histories): LabelHistory {
  const history = histories.get(id);
  return history?.ids === set.ids ? history : { ids: set.ids, undo: [], redo: [] };
}

function store(context: Context, edit: LabelEdit, history: LabelHistory): void {
  updateContext(context.id, { set: applyEdit(context.set, edit) });
  useLabelStore.setState(({ histories }) => ({ histories: new Map(histories).set(context.id, history) }));
}

function record(context: Context, edit: LabelEdit): void {
  const inverse = inverseOf(context.set, edit);
  const { ids, undo } = historyOf(context);
  if (inverse.size > 0) store(context, edit, { ids, undo: [...undo, inverse].slice(-UNDO_STEPS), redo: [] });
}

export function editLabels(contextId: string, edit: LabelEdit): void {
  inTurn(contextId, (context) => record(context, edit));
}

function draftOf(contextId: string, row: number): Draft | undefined {
  const { unsaved } = useLabelStore.getState();
  return unsaved?.contextId === contextId && unsaved.row === row ? unsaved.draft : undefined;
}

export function changeDraft(context: Context, row: number, change: Draft): void {
  const draft = draftOf(context.id, row);
  if (!draft) saveDraft();
  // The Models screen corrects the labels of any context, and the queue is the selected one's.
  if (context.id === selectedContext()?.id) visitRow(row);
  useLabelStore.setState({
    unsaved: { contextId: context.id, id: context.set.ids[row], row, draft: { ...draft, ...change } },
  });
}

export function discardDraft(): void {
  useLabelStore.setState({ unsaved: null });
}

/**
 * Saves what has been entered, if anything. `accept` also confirms what the rule said of a transcription that was
 * already there; `identical` confirms the judgement, and gives it to every identical transcription.
 */
export function saveDraft(mode: 'keep' | 'accept' | 'identical' = 'keep'): void {
  const { unsaved } = useLabelStore.getState();
  if (!unsaved || unsaved === lastSaved) return;
  lastSaved = unsaved;
  const { contextId, id, draft } = unsaved;
  inTurn(contextId, async ({ grammars, set: before }) => {
    const reading = await readTranscription(grammars, draftTranscription(before, before.ids.indexOf(id), draft));
    // The draft stays on screen until the set has caught up with it.
    if (useLabelStore.getState().unsaved === unsaved) discardDraft();
    const context = findContext(contextId);
    const row = context?.set.ids.indexOf(id) ?? -1;
    if (!context || row < 0) return;
    const label = labelFromDraft(context.set, row, draft, reading);
    if (mode === 'identical') return record(context, editForIdentical(context.set, row, confirmed(label)));
    const isReviewed = mode === 'accept' && label.transcription === labelAt(context.set, row).transcription;
    record(context, new Map([[row, isReviewed ? confirmed(label) : label]]));
  });
}

/** Undoes or redoes one edit, and shows its first row. What is being typed counts as the latest edit. */
export function stepHistory(contextId: string, direction: 'undo' | 'redo'): void {
  saveDraft();
  inTurn(contextId, (context) => {
    const history = historyOf(context);
    const edit = history[direction].at(-1);
    if (!edit) return;
    const other = direction === 'undo' ? 'redo' : 'undo';
    store(context, edit, {
      ...history,
      [direction]: history[direction].slice(0, -1),
      [other]: [...history[other], inverseOf(context.set, edit)],
    });
    const [row] = edit.keys();
    if (row !== undefined) visitRow(row);
  });
}
