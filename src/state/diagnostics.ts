import { InputError, type Diagnostic } from '../core/diagnostic.ts';

/** What to show the user of anything that a job threw. */
export function diagnosticsOf(error: unknown): Diagnostic[] {
  return error instanceof InputError ? error.diagnostics : [{ severity: 'error', message: (error as Error).message }];
}
