import { existsSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { InputError } from '../../core/diagnostic.ts';
import { audioLocationAt, type AudioLocation, type UtteranceSet } from '../../core/set.ts';
import { textAt } from '../../core/text-column.ts';
import { PathMatcher } from '../../formats/path-matcher.ts';
import { hasAudioExtension, hasUnreadAudioExtension } from '../../formats/paths.ts';
import { matchAudio, type MatchedAudio } from '../../jobs/import/match-audio.ts';
import { listFiles } from '../../platform/node/disk-folder.ts';
import type { InputOptions } from './options.ts';

export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

/** SphinxTrain keeps its lists in `etc`, beside the audio's folder. */
function searchFolder(setPath: string): string {
  const folder = dirname(setPath);
  return basename(resolve(folder)) === 'etc' ? join(folder, '..') : folder;
}

/** Tries each path as it is written. Only when that fails is the folder listed, and the path matched by its ending. */
export function audioLocator(
  set: UtteranceSet,
  setPath: string,
  options: InputOptions,
): (row: number) => AudioLocation {
  const folder = options.audio ?? searchFolder(setPath);
  const starts = [...new Set([folder, dirname(setPath), '.'])].map((start) => join(start, sep));
  // This runs for every utterance before a decode starts, so the usual case avoids `join` and `stat`.
  const asFile = (path: string) =>
    hasAudioExtension(path) ? (existsSync(path) ? path : undefined) : [path, `${path}.wav`].find(isFile);
  const direct = (path: string) => {
    if (isAbsolute(path)) return asFile(path);
    for (const start of starts) {
      const found = asFile(start + path);
      if (found) return found;
    }
  };
  let matched: MatchedAudio | undefined;
  return (row) => {
    const location = audioLocationAt(set, row);
    if (options.channel) location.channel ??= options.channel - 1;
    const written = location.path || set.ids[row];
    const path = location.path && direct(location.path);
    // Audio that is not read may have been converted since the set was written.
    if (path && !hasUnreadAudioExtension(path)) return { ...location, path };
    matched ??= matchAudio(set, new PathMatcher(listFiles(folder).filter(hasAudioExtension)), `${dirname(setPath)}/`);
    const found = textAt(matched.set.audioPaths, row);
    if (found !== location.path) return { ...location, path: found };
    if (path) return { ...location, path };
    const problem = matched.ambiguous.includes(written) ? 'Several files could be this audio' : 'This audio is not';
    throw new InputError(`${problem} in or below "${folder}". Say where it is with --audio FOLDER.`, { file: written });
  };
}
