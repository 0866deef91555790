// The open project, and the actions that change it. Autosave and the decode queue follow this store.
import { create } from 'zustand';
import { newContext, newId, newProject, newRun, unusedName } from '../../project/create.ts';
import { withoutRun } from '../../project/recipe.ts';
import { unusedColourIndex } from '../../project/run-colours.ts';
import type { Calibration, Context, Model, Project, Run, StoredFile, Tuning } from '../../project/schema.ts';

interface ProjectState {
  project: Project;
  /** True until a project has been opened; `project` is an empty one meanwhile. */
  loading: boolean;
}

/** The fields to replace, or a function from the present value to them. */
type Change<Value> = Partial<Value> | ((value: Value) => Partial<Value>);

export const useProjectStore = create<ProjectState>(() => ({ project: newProject('Untitled'), loading: true }));

export function currentProject(): Project {
  return useProjectStore.getState().project;
}

export function selectedContext({ contexts, selectedContextId }: Project = currentProject()): Context | undefined {
  return contexts.find(({ id }) => id === selectedContextId) ?? contexts[0];
}

export function selectedRun(context: Context | undefined): Run | undefined {
  return context?.runs.find(({ id }) => id === context.selectedRunId) ?? context?.runs[0];
}

export function useSelectedContext(): Context | undefined {
  return useProjectStore(({ project }) => selectedContext(project));
}

export function useSelectedRun(): Run | undefined {
  return useProjectStore(({ project }) => selectedRun(selectedContext(project)));
}

export function findContext(contextId: string): Context | undefined {
  return currentProject().contexts.find(({ id }) => id === contextId);
}

export function findRun(contextId: string, runId: string): Run | undefined {
  return findContext(contextId)?.runs.find(({ id }) => id === runId);
}

function changed<Value>(value: Value, change: Change<Value>): Value {
  return { ...value, ...(typeof change === 'function' ? change(value) : change) };
}

function withChanged<Item extends { id: string }>(items: Item[], id: string, change: Change<Item>): Item[] {
  return items.map((item) => (item.id === id ? changed(item, change) : item));
}

export function updateProject(change: Change<Project>): void {
  useProjectStore.setState(({ project }) => ({ project: changed(project, change) }));
}

export function updateContext(contextId: string, change: Change<Context>): void {
  updateProject(({ contexts }) => ({ contexts: withChanged(contexts, contextId, change) }));
}

export function updateRun(contextId: string, runId: string, change: Change<Run>): void {
  updateContext(contextId, ({ runs }) => ({ runs: withChanged(runs, runId, change) }));
}

export function updateTuning(contextId: string, change: Change<Tuning>): void {
  updateContext(contextId, ({ tuning }) => ({ tuning: changed(tuning, change) }));
}

export function selectContext(contextId: string): void {
  updateProject({ selectedContextId: contextId });
}

export function selectRun(contextId: string, runId: string): void {
  updateContext(contextId, { selectedRunId: runId });
}

/** Returns the new context's id. */
export function addContext(fields: Parameters<typeof newContext>[0]): string {
  const context = newContext({ ...fields, name: unusedName(fields.name, currentProject().contexts) });
  updateProject(({ contexts }) => ({ contexts: [...contexts, context] }));
  return context.id;
}

/** Audio that only this context used goes with it. */
export function removeContext(contextId: string): void {
  updateProject(({ contexts, audio }) => {
    const others = contexts.filter(({ id }) => id !== contextId);
    const orphans = new Set(findContext(contextId)?.set.audioPaths.values);
    for (const { set } of others) for (const path of set.audioPaths.values) orphans.delete(path);
    return { contexts: others, audio: new Map([...audio].filter(([path]) => !orphans.has(path))) };
  });
}

/** Returns the new run's id. */
export function addRun(contextId: string, fields: Parameters<typeof newRun>[0]): string {
  const others = findContext(contextId)?.runs ?? [];
  const run = newRun({ ...fields, name: unusedName(fields.name, others), colour: unusedColourIndex(others) });
  updateContext(contextId, ({ runs }) => ({ runs: [...runs, run] }));
  return run.id;
}

export function removeRun(contextId: string, runId: string): void {
  updateContext(contextId, ({ runs }) => ({ runs: withoutRun(runs, runId) }));
}

/** A file replaces any other at its path. */
export function addAudio(files: readonly StoredFile[]): void {
  updateProject(({ audio }) => ({ audio: new Map([...audio, ...files.map((file) => [file.path, file] as const)]) }));
}

export function addModel(model: Model): void {
  updateProject(({ models }) => ({ models: [...models, { ...model, name: unusedName(model.name, models) }] }));
}

/** Returns the calibration as the context holds it. One that it has already is not added again. */
export function addCalibration(contextId: string, fields: Omit<Calibration, 'id'>): Calibration {
  const others = findContext(contextId)?.calibrations ?? [];
  const known = others.find(({ text }) => text === fields.text);
  if (known) return known;
  const calibration = { ...fields, id: newId(), name: unusedName(fields.name, others) };
  updateContext(contextId, { calibrations: [...others, calibration] });
  return calibration;
}
