import { beforeEach, expect, it } from 'vitest';
import { newProject } from '../../project/create.ts';
import type { FixSearch, FoundFix } from '../../project/fix-search.ts';
import type { FittedOn } from '../../project/schema.ts';
import { specFor, startDecode } from '../decode/actions.ts';
import { baseRun } from '../grammar/base-run.ts';
import { setFileText } from '../grammar/files.ts';
import { decodeWithModel } from '../models/store.ts';
import {
  addContext,
  addRun,
  selectedContext,
  selectedRun,
  selectRun,
  updateContext,
  updateProject,
} from '../project/store.ts';
import { applyFix, previewFix, undoFix } from './actions.ts';

const fittedOn: FittedOn = { kind: 'fix', name: 'yesno', utteranceIds: ['a'], speakers: [] };
const now = () => selectedContext()!;
const fixOf = (wanted: FoundFix['kind']) => now().fixSearch!.fixes.find(({ kind }) => kind === wanted)!;
const texts = () => Object.fromEntries([...now().grammars, ...now().lexicons].map(({ name, text }) => [name, text]));

beforeEach(() => {
  updateProject(newProject('Test'));
  const id = addContext({ name: 'yesno', grammars: [{ name: 'a.txt', text: 'yes' }] });
  const spec = specFor(now(), ['a.txt']);
  const runId = startDecode(id, { name: 'a', spec });
  const fixes = [
    {
      kind: 'coverage',
      spec: { ...spec, grammars: { ...spec.grammars, sources: [{ name: 'a.txt', text: 'yes\nyeah' }] } },
    },
    { kind: 'pronunciations', spec: { ...spec, lexicons: [{ name: 'learned.dict', text: 'yes(2) Y EH' }] } },
    { kind: 'settings', spec: { ...spec, settings: { ...spec.settings, beam: 77 } } },
  ];
  const base: FixSearch['base'] = { runId, name: 'a', modelId: 'default', spec, fittedOn: [] };
  updateContext(id, { fixSearch: { base, fittedOn, fixes } as FixSearch });
});

it('puts one fix in the place of another, and never writes over the user’s file', () => {
  applyFix(now().id, fixOf('coverage'));
  expect(texts()).toEqual({ 'a.txt': 'yes', 'a-improved.txt': 'yes\nyeah' });
  applyFix(now().id, fixOf('pronunciations'));
  expect(texts()).toEqual({ 'a.txt': 'yes', 'learned.dict': 'yes(2) Y EH' });
  expect(now().runs.map(({ name }) => name)).toEqual(['a', 'a + pronunciations']);
  undoFix(now().id);
  expect([texts(), now().activeGrammars, now().runs.length]).toEqual([{ 'a.txt': 'yes' }, undefined, 1]);
});

it('keeps a fixed file through Undo once the user has edited it', () => {
  applyFix(now().id, fixOf('coverage'));
  setFileText(now().id, 'a-improved.txt', 'mine');
  undoFix(now().id);
  expect(texts()).toEqual({ 'a.txt': 'yes', 'a-improved.txt': 'mine' });
});

it('starts no new work from a preview that is not selected', () => {
  selectRun(now().id, addRun(now().id, { name: 'log', origin: { kind: 'imported', format: 'table', floor: null } }));
  previewFix(now().id, fixOf('settings'));
  expect(baseRun(now())?.name).toBe('a');
});

it('does not call a run held out when it takes its settings from a fix', () => {
  applyFix(now().id, fixOf('settings'));
  decodeWithModel(now(), { id: 'other', name: 'Other', files: [] });
  expect(selectedRun(now())).toMatchObject({
    name: 'a, Other',
    origin: { spec: { settings: { beam: 77 } } },
    fittedOn: [fittedOn],
  });
});
