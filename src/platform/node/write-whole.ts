import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Makes the folder, and gives the file its name only when it is whole, so that a kill leaves no half of one. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device is not ours to replace.
  if (existing && !existing.isFile()) return writeFileSync(path, content);
  const target = existing ? realpathSync(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(partial, content, { mode: existing?.mode });
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
