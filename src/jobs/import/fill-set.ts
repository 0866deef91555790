import type { GrammarSource } from '../../core/grammar/language.ts';
import { fillLabels } from '../../core/metrics/fill.ts';
import { Validity, type UtteranceSet } from '../../core/set.ts';
import type { PlannedGrammar } from './plan.ts';

function hasGaps({ validity, meanings }: UtteranceSet): boolean {
  return validity.some(
    (value, row) => value === Validity.Unstated || (value === Validity.Valid && meanings.codes[row] === 0),
  );
}

/** Fills what the labels leave open, once, from all the grammars that the context will have. */
export async function filledSet(
  set: UtteranceSet,
  added: PlannedGrammar[],
  held: GrammarSource[],
): Promise<UtteranceSet> {
  if (!hasGaps(set)) return set;
  const sources = [...held, ...added];
  if (sources.length === 0) return fillLabels(set, []);
  const { loadLanguage } = await import('../language/language.ts');
  const load = ({ name }: GrammarSource) => loadLanguage({ active: [{ name, weight: 1 }], sources });
  const given = await Promise.all(added.filter(({ active }) => active).map(load));
  // A grammar that the user is in the middle of editing must not hold up an import.
  const working = (await Promise.allSettled(held.map(load))).flatMap((one) =>
    one.status === 'fulfilled' ? one.value : [],
  );
  return fillLabels(set, [...working, ...given]);
}
