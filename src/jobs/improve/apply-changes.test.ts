import { expect, test } from 'vitest';
import { abnf, meanings, words, xml } from '../../core/grammar/testing/languages.ts';
import type { Addition, Change } from '../../core/improve/changes.ts';
import { learnWeights } from '../../core/improve/weights.ts';
import { resolveSettings } from '../../core/settings.ts';
import { loadLanguage } from '../language/language.ts';
import { applyChanges } from './apply-changes.ts';

const add = (type: Addition['type'], text: string, meaning = ''): Change => ({
  type,
  words: words(text),
  meaning,
  odds: 0.25,
});
const ADDITIONS = [
  add('opener', 'um'),
  add('opener', "it's"),
  add('closer', 'please'),
  add('phrase', 'you bet', 'y'),
  add('decoy', 'help me'),
];
const JSGF = '#JSGF V1.0;\ngrammar g;\n';

/** With weights learned from many a "yes", and the changes. */
async function changed(text: string, changes: Change[]) {
  const grammars = { active: [{ name: 'g', weight: 1 }], sources: [{ name: 'g', text }] };
  const before = await loadLanguage(grammars);
  const weights = learnWeights([{ parses: before.parses(['yes'], 10), count: 7 }]);
  const original = { grammars, lexicons: [], settings: resolveSettings() };
  const { spec } = await applyChanges(original, before, [{ type: 'weights', weights }, ...changes]);
  const after = await loadLanguage(spec.grammars);
  expect(after.linked.grammars[0].format).toBe(before.linked.grammars[0].format);
  return after;
}

test.each([
  ['ABNF with script', abnf('$main = yes {out = "y"} | no {out = "n"};')],
  ['ABNF with literals', abnf('$main = $word;\n$word = yes {y} | no {n};', 'semantics/1.0-literals')],
  ['Nuance script', abnf(`$main = yes {SWI_meaning = 'y'} | no {SWI_meaning = 'n'};`, 'swi-semantics/1.0')],
  [
    'XML',
    xml(
      '<rule id="main"><one-of><item>yes<tag>out="y"</tag></item><item>no<tag>out="n"</tag></item></one-of></rule>',
      'semantics/1.0',
    ),
  ],
  ['JSGF', `${JSGF}public <main> = yes {y} | no {n};`],
  ['a list', 'yes => y\nno => n'],
])('%s keeps its format and meanings, and gains the changes', async (_, text) => {
  const language = await changed(text, ADDITIONS);
  expect(meanings(language, 'yes', 'no', "it's no", 'um you bet please', 'um')).toEqual(['y', 'n', 'n', 'y', null]);
  expect(['help me', 'yes'].map((said) => language.interpret(words(said))?.decoy)).toEqual([true, false]);
  const [yes, no] = ['yes', 'no'].map((word) => language.parse([word])!.logWeight);
  expect(Math.exp(yes - no)).toBeCloseTo(8, 1);
});

test.each([
  ['JSGF', `${JSGF}public <main> = yes | <digit> <digit>;\n<digit> = one | two;`],
  ['ABNF', abnf('$main = yes | $digit $digit;\n$digit = one | two;', '')],
])('%s with no tags still means its words once it has a decoy', async (_, text) => {
  const language = await changed(text, [add('decoy', 'help')]);
  expect(language.interpret(['one', 'two'])).toEqual({ meaning: 'one two', decoy: false });
  expect(language.interpret(['help'])?.decoy).toBe(true);
});

test('an FSG takes phrases, and a meaning is written as data whatever it holds', async () => {
  const fsg =
    'FSG_BEGIN g\nNUM_STATES 2\nSTART_STATE 0\nFINAL_STATE 1\nTRANSITION 0 1 0.5 yes\nTRANSITION 0 1 0.5 no\nFSG_END';
  expect(meanings(await changed(fsg, [add('phrase', 'maybe')]), 'no', 'maybe')).toEqual(['no', 'maybe']);

  const odd = ['{"size":"large"}', '"; out = 1} | x {', '{"__proto__":{"a":"b"}}'];
  const phrases = odd.map((meaning, index) => add('phrase', `p${index}`, meaning));
  expect(meanings(await changed(abnf('$main = yes {out = "y"};'), phrases), 'p0', 'p1', 'p2')).toEqual(odd);
});
