// The folder that `improve --out` writes.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../core/diagnostic.ts';
import { isBuiltin } from '../../formats/grammar/addresses.ts';
import { declaredAsUtf8 } from '../../formats/grammar/declared-encoding.ts';
import { FITTED_ON_FILE } from '../../formats/model/fitted-on.ts';
import { LEARNED_LEXICON } from '../../jobs/improve/apply-changes.ts';
import { writeWhole } from '../../platform/node/write-whole.ts';
import type { DecodeSpec, FittedOn } from '../../project/schema.ts';
import { isFile } from '../inputs/locate-audio.ts';

const SETTINGS_FILE = 'settings.json';

const isWithin = (folder: string, path: string): boolean => resolve(path).startsWith(join(resolve(folder), sep));

/** Only what was written here before is replaced, and never an input. */
export function checkOut(out: string, { grammars, lexicons }: DecodeSpec): void {
  if (isFile(out)) throw new InputError('This is a file. Give --out a new or empty folder.', { file: out });
  const names = existsSync(out) ? readdirSync(out).filter((name) => !name.startsWith('.')) : [];
  const isOurs = names.includes(SETTINGS_FILE) && names.includes(FITTED_ON_FILE);
  if ((names.length > 0 && !isOurs) || [...grammars.sources, ...lexicons].some(({ name }) => isWithin(out, name))) {
    throw new InputError('This folder holds other files, or an input. Give --out a new or empty folder.', {
      file: out,
    });
  }
}

/** Grammars keep their places relative to one another, so that their references hold. */
function placesIn(out: string, paths: string[]): (path: string) => string {
  let common = dirname(resolve(paths[0] ?? '.'));
  while (dirname(common) !== common && !paths.every((path) => isWithin(common, path))) common = dirname(common);
  return (path) => (isBuiltin(path) ? path : join(out, relative(common, path)));
}

/** Some engines on Windows know Unicode only by its byte order mark, so a file that had one keeps one. */
function markOf(path: string): string {
  return /^(efbbbf|fffe|feff)/.test(readFileSync(path).toString('hex', 0, 3)) ? '\ufeff' : '';
}

/** Writes `spec`, which is `original` with a fix, and gives the options that make `decode` use it. */
export function writeOut(out: string, original: DecodeSpec, spec: DecodeSpec, fittedOn: FittedOn[]): string[] {
  const { sources, active } = spec.grammars;
  const placeOf = placesIn(
    out,
    sources.map(({ name }) => name),
  );
  const [settingsPath, learnedPath] = [join(out, SETTINGS_FILE), join(out, LEARNED_LEXICON)];
  const learned = spec.lexicons.slice(original.lexicons.length).map(({ text }) => ({ name: learnedPath, text }));
  const grammars = sources.map(({ name, text }) => ({
    name: placeOf(name),
    text: markOf(name) + declaredAsUtf8(text),
  }));

  // In this order a kill leaves no fix without its record, and no grammar beside another search's settings.
  for (const path of [...grammars.map(({ name }) => name), learnedPath]) rmSync(path, { force: true });
  for (const folder of new Set([out, ...grammars.map(({ name }) => dirname(name))])) {
    writeWhole(join(folder, FITTED_ON_FILE), JSON.stringify(fittedOn));
  }
  writeWhole(settingsPath, `${JSON.stringify(spec.settings, null, 2)}\n`);
  for (const { name, text } of [...learned, ...grammars]) writeWhole(name, text);

  return [
    ...active.flatMap(({ name, rule, weight }) => [
      '--grammar',
      `${placeOf(name)}${rule ? `#${rule}` : ''}${weight === 1 ? '' : `@${weight}`}`,
    ]),
    ...[...original.lexicons, ...learned].flatMap(({ name }) => ['--lexicon', name]),
    '--settings',
    settingsPath,
  ];
}
