import type { GrammarSource } from '../../core/grammar/language.ts';
import type { Interpreter } from '../../core/metrics/coverage.ts';
import { loadLanguage } from './language.ts';

/** A grammar that cannot be read may be a draft, or a file that others import. */
export async function loadReadable(sources: GrammarSource[]): Promise<Interpreter[]> {
  const loads = sources.map(({ name }) => loadLanguage({ active: [{ name, weight: 1 }], sources }));
  return (await Promise.allSettled(loads)).flatMap((load) => (load.status === 'fulfilled' ? [load.value] : []));
}
