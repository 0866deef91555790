// The folder that `improve --out` writes.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../core/diagnostic.ts';
import { SETTING_NAMES, SETTINGS } from '../../core/settings.ts';
import { isBuiltin } from '../../formats/grammar/addresses.ts';
import { FITTED_ON_FILE } from '../../formats/model/fitted-on.ts';
import { LEARNED_LEXICON } from '../../jobs/improve/apply-changes.ts';
import type { DecodeSpec, FittedOn } from '../../project/schema.ts';
import { flagOf } from '../inputs/setting-options.ts';

const SETTINGS_FILE = 'settings.json';

const isWithin = (folder: string, path: string): boolean => resolve(path).startsWith(join(resolve(folder), sep));

/** Only what was written here before is replaced, and never an input. */
export function checkOut(out: string, { grammars, lexicons }: DecodeSpec): void {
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

/** Writes `spec`, which is `original` with a fix, and gives the options that make `decode` use it. */
export function writeOut(out: string, original: DecodeSpec, spec: DecodeSpec, fittedOn: FittedOn[]): string[] {
  const { sources, active } = spec.grammars;
  const placeOf = placesIn(
    out,
    sources.map(({ name }) => name),
  );
  const learned = spec.lexicons
    .slice(original.lexicons.length)
    .map(({ text }) => ({ name: join(out, LEARNED_LEXICON), text }));
  const files = [...sources.map(({ name, text }) => ({ name: placeOf(name), text })), ...learned];
  // The record of what was fitted goes first, so that no folder ever holds a fix without it.
  for (const folder of new Set([out, ...files.map(({ name }) => dirname(name))])) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, FITTED_ON_FILE), JSON.stringify(fittedOn));
  }
  rmSync(join(out, LEARNED_LEXICON), { force: true });
  writeFileSync(join(out, SETTINGS_FILE), `${JSON.stringify(spec.settings, null, 2)}\n`);
  // A file that was not changed may declare another encoding, which a byte-order mark overrules.
  const isCopied = (text: string) =>
    /[^\0-\x7f]/.test(text) && original.grammars.sources.some((old) => old.text === text);
  for (const { name, text } of files) writeFileSync(name, isCopied(text) ? `\ufeff${text}` : text);

  const changedSettings = SETTING_NAMES.filter((name) => spec.settings[name] !== SETTINGS[name].default);
  return [
    ...active.flatMap(({ name, rule, weight }) => [
      '--grammar',
      `${placeOf(name)}${rule ? `#${rule}` : ''}${weight === 1 ? '' : `@${weight}`}`,
    ]),
    ...[...original.lexicons, ...learned].flatMap(({ name }) => ['--lexicon', name]),
    ...changedSettings.map((name) => `${flagOf(name)}=${spec.settings[name]}`),
  ];
}
