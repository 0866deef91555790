// The folder that `adapt` and `train` write.
import { existsSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/diagnostic.ts';
import { FITTED_ON_FILE } from '../../formats/model/fitted-on.ts';
import type { ModelFolder } from '../../formats/model/write-model.ts';
import { refuseToOverwrite } from '../output/overwrite.ts';

/** Without this file, no decoder takes a folder for a model. */
const DEFINITION_FILE = 'mdef';
const WRITTEN_FILES = [
  FITTED_ON_FILE,
  DEFINITION_FILE,
  'feat.params',
  'dict.txt',
  'noisedict',
  'means',
  'variances',
  'mixture_weights',
  'transition_matrices',
];

/** Only a model written here before is replaced, and never an input. */
export function checkModelOut(out: string, inputs: (string | undefined)[]): void {
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw new InputError('This is a file. Give --out a folder.', { file: out });
  refuseToOverwrite(out, inputs);
  const names = readdirSync(out).filter((name) => !name.startsWith('.'));
  if (names.length > 0 && !(names.includes(FITTED_ON_FILE) && names.every((name) => WRITTEN_FILES.includes(name)))) {
    throw new InputError('This folder holds other files. Give --out a new or empty folder.', { file: out });
  }
  for (const name of names) refuseToOverwrite(join(out, name), inputs);
}

/** An earlier model stays whole until every new file is on disk, and a mix of the two never loads. */
export async function writeModelOut(out: string, folder: ModelFolder): Promise<void> {
  const partial = (name: string): string => join(out, `.${name}.partial`);
  for (const [name, content] of folder) writeFileSync(partial(name), new Uint8Array(await content.arrayBuffer()));
  rmSync(join(out, DEFINITION_FILE), { force: true });
  // The record goes first, since it marks the folder as one that may be written again.
  const rest = [...folder.keys()].filter((name) => name !== FITTED_ON_FILE && name !== DEFINITION_FILE);
  for (const name of [FITTED_ON_FILE, ...rest, DEFINITION_FILE]) renameSync(partial(name), join(out, name));
}
