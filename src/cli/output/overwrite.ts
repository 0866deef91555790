import { existsSync, realpathSync } from 'node:fs';
import { InputError } from '../../core/diagnostic.ts';

export function refuseToOverwrite(out: string, inputs: (string | undefined)[], option = '--out'): void {
  if (!existsSync(out)) return;
  if (inputs.some((input) => input && existsSync(input) && realpathSync(input) === realpathSync(out))) {
    throw new InputError(`This is one of the inputs. Give ${option} another name.`, { file: out });
  }
}
