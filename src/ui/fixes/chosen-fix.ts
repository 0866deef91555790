import type { FixSearch, FoundFix } from '../../project/fix-search.ts';
import type { Context } from '../../project/schema.ts';

/** The fix whose row is chosen. The last two are functions, to keep their columns out of props. */
export interface ChosenFixProps {
  context: Context;
  search: () => FixSearch;
  fix: () => FoundFix;
}

/** The run that came of applying a fix, or that previews it. */
export function runIdOf({ applied }: FixSearch, { kind, previewRunId }: FoundFix): string | undefined {
  return applied?.kind === kind ? applied.runId : previewRunId;
}
