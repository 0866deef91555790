import type { Grammar, GrammarFormat } from '../../core/grammar/grammar.ts';
import type { GrammarSelection, GrammarSource } from '../../core/grammar/language.ts';
import { type Change, isAddition } from '../../core/improve/changes.ts';
import { withAdditions, withWeights } from '../../core/improve/edit-grammar.ts';
import { isBuiltin } from '../../formats/grammar/addresses.ts';
import { writeGrammar } from '../../formats/grammar/write.ts';
import type { WrittenGrammar } from '../../formats/grammar/writers/text.ts';
import type { DecodeSpec } from '../../project/schema.ts';
import { convertGrammar } from '../language/convert-grammar.ts';
import { type LoadedLanguage, loadLanguage } from '../language/language.ts';

export const LEARNED_LEXICON = 'learned.dict';

/** The user's active grammars, and the rule that each starts from. Files that they refer to may serve other questions. */
export function editableGrammars({ linked }: LoadedLanguage): { grammar: Grammar; rootName: string }[] {
  return linked.grammars.flatMap((grammar) => {
    const start = linked.starts.find(({ rule }) => linked.owners.get(rule) === grammar);
    return start && !isBuiltin(start.grammarName) && grammar.mode === 'voice'
      ? { grammar, rootName: start.rule.name }
      : [];
  });
}

/** A list or an FSG has no rules to write, so it is made again from the language. */
async function textOf(grammar: Grammar, format: GrammarFormat): Promise<WrittenGrammar> {
  if (format !== 'list' && format !== 'fsg') return writeGrammar(grammar, format);
  const source = { name: grammar.source.name, text: writeGrammar(grammar, 'abnf').text };
  return convertGrammar(await loadLanguage({ active: [{ name: source.name, weight: 1 }], sources: [source] }), format);
}

async function changeGrammars(selection: GrammarSelection, language: LoadedLanguage, changes: Change[]) {
  const weights = changes.find((change) => change.type === 'weights')?.weights;
  const additions = changes.filter(isAddition);
  const written = new Map<string, WrittenGrammar>();
  for (const [index, { grammar, rootName }] of editableGrammars(language).entries()) {
    let changed = weights ? withWeights(grammar, weights) : grammar;
    if (index === 0 && additions.length > 0) changed = withAdditions(changed, rootName, additions);
    if (changed !== grammar) written.set(grammar.source.name, await textOf(changed, grammar.format));
  }
  const sources = selection.sources.map(({ name, text }) => ({ name, text: written.get(name)?.text ?? text }));
  return { grammars: { ...selection, sources }, losses: [...written.values()].flatMap(({ losses }) => losses) };
}

/** Every entry is numbered, so that it adds to the word's pronunciations and replaces none. */
function learnedLexicon(changes: Change[]): GrammarSource[] {
  const entries = changes.filter((change) => change.type === 'pronunciation');
  const lines = entries.map(({ word, phones }, index) => {
    const number = entries.slice(0, index).filter((entry) => entry.word === word).length + 2;
    return `${word}(${number}) ${phones.join(' ')}\n`;
  });
  return lines.length > 0 ? [{ name: LEARNED_LEXICON, text: lines.join('') }] : [];
}

/** `language` is that of the spec. Grammars are written in the format that they came in. */
export async function applyChanges(
  spec: DecodeSpec,
  language: LoadedLanguage,
  changes: Change[],
): Promise<{ spec: DecodeSpec; losses: string[] }> {
  const { grammars, losses } = await changeGrammars(spec.grammars, language, changes);
  const settings = { ...spec.settings };
  for (const change of changes) if (change.type === 'setting') settings[change.name] = change.value;
  return { spec: { ...spec, grammars, settings, lexicons: [...spec.lexicons, ...learnedLexicon(changes)] }, losses };
}
