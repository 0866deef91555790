import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * The file that a finished output is renamed to, behind any link, with its folder made and the mode to keep.
 * Null for a pipe or a device, which is not ours to replace.
 */
export function prepareToReplace(path: string): { target: string; mode?: number } | null {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing) return existing.isFile() ? { target: realpathSync(path), mode: existing.mode } : null;
  mkdirSync(dirname(path), { recursive: true });
  return { target: path };
}

/** Gives the file its name only when it is whole, so that a kill leaves no half of one. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const replaced = prepareToReplace(path);
  if (!replaced) return writeFileSync(path, content);
  const { target, mode } = replaced;
  const partial = `${target}.${process.pid}.partial`;
  try {
    writeFileSync(partial, content, { mode });
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
