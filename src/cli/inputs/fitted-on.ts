import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { FITTED_ON_FILE, readFittedOn } from '../../formats/model/fitted-on.ts';
import { diskFile } from '../../platform/node/disk-file.ts';
import { modelFiles } from '../../platform/node/model-folder.ts';
import type { DecodeSpec, FittedOn } from '../../project/schema.ts';

/** What a decode's model was fitted on, and its grammars and lexicons, by the record that `improve` leaves beside them. */
export async function loadFittedOn({ grammars, lexicons }: DecodeSpec, modelFolder?: string): Promise<FittedOn[]> {
  const folders = new Set([...grammars.sources, ...lexicons].map(({ name }) => dirname(resolve(name))));
  const records = [...folders].map((folder) => join(folder, FITTED_ON_FILE)).filter(existsSync);
  const beside = await Promise.all(records.map((path) => readFittedOn([diskFile(path)])));
  return [
    ...(await readFittedOn(modelFiles(modelFolder).files)),
    ...beside.flat().filter(({ kind }) => kind === 'fix'),
  ];
}
