// Edits to a context's grammars and lexicons. Each goes straight to the project, which saves itself.
import type { GrammarSource } from '../../core/grammar/language.ts';
import type { Pronunciation } from '../../core/lexicon/lexicon.ts';
import { replaceEntries } from '../../formats/lexicon/sphinx.ts';
import type { Context } from '../../project/schema.ts';
import { findContext, updateContext } from '../project/store.ts';
import { chosenGrammars, filesOf, openFile, updateGrammarView } from './view.ts';

export type FileKind = 'grammars' | 'lexicons';

/** Where the lexicon editor writes, so that it never has to rewrite a file that the user brought. */
export const CORRECTIONS = 'corrections.dict';

export function splitExtension(name: string): [stem: string, extension: string] {
  const [, stem, extension = ''] = /^(.*?)(\.[^./]+)?$/s.exec(name)!;
  return [stem, extension];
}

export function unusedFileName(name: string, others: GrammarSource[]): string {
  const [stem, extension] = splitExtension(name);
  let candidate = name;
  // No space, so that another grammar can refer to it by address.
  for (let suffix = 2; others.some((other) => other.name === candidate); suffix++)
    candidate = `${stem}-${suffix}${extension}`;
  return candidate;
}

function changeFile(contextId: string, name: string, change: (file: GrammarSource) => GrammarSource[]): void {
  const changed = (files: GrammarSource[]): GrammarSource[] =>
    files.some((file) => file.name === name)
      ? files.flatMap((file) => (file.name === name ? change(file) : file))
      : files;
  updateContext(contextId, ({ grammars, lexicons }) => ({ grammars: changed(grammars), lexicons: changed(lexicons) }));
}

export function setFileText(contextId: string, name: string, text: string): void {
  changeFile(contextId, name, (file) => [{ ...file, text }]);
  updateGrammarView(contextId, { message: undefined, target: undefined });
}

/** Adds a file under a name that is free, and opens it. */
export function addFile(contextId: string, kind: FileKind, file: GrammarSource): void {
  const name = unusedFileName(file.name, filesOf(findContext(contextId)!));
  updateContext(contextId, (context) => ({ [kind]: [...context[kind], { ...file, name }] }));
  openFile(contextId, name);
}

export function renameFile(context: Context, from: string, wanted: string): void {
  const name = unusedFileName(
    wanted,
    filesOf(context).filter((file) => file.name !== from),
  );
  const chosen = chosenGrammars(context);
  changeFile(context.id, from, (file) => [{ ...file, name }]);
  if (chosen.some((active) => active.name === from)) {
    updateContext(context.id, {
      activeGrammars: chosen.map((active) => (active.name === from ? { ...active, name } : active)),
    });
  }
  openFile(context.id, name);
}

export function deleteFile(contextId: string, name: string): void {
  changeFile(contextId, name, () => []);
}

/** With no pronunciations, takes the correction back. The corrections go last, where they overrule other lexicons. */
export function correctWord(contextId: string, word: string, pronunciations: Pronunciation[]): void {
  updateContext(contextId, ({ lexicons }) => {
    const text = replaceEntries(lexicons.find(({ name }) => name === CORRECTIONS)?.text ?? '', word, pronunciations);
    const others = lexicons.filter(({ name }) => name !== CORRECTIONS);
    return { lexicons: text ? [...others, { name: CORRECTIONS, text }] : others };
  });
}
