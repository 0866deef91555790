import type { ReactElement } from 'react';
import { alignWords } from '../../core/metrics/word-alignment.ts';
import styles from './utterances.module.css';

/** A lead no longer than this is never cut. */
const SHORT_LEAD_CHARACTERS = 6;

export interface ComparedWord {
  word: string;
  differs: boolean;
}

/** With nothing on one side, no word is singled out. */
export function compareWords(said: string, heard: string): Record<'said' | 'heard', ComparedWord[]> {
  const pairs = alignWords(said, heard);
  const hasBoth = said !== '' && heard !== '';
  const side = (name: 'said' | 'heard') =>
    pairs
      .filter((pair) => pair[name])
      .map((pair) => ({ word: pair[name], differs: hasBoth && pair.said !== pair.heard }));
  return { said: side('said'), heard: side('heard') };
}

export function Word({ word, differs }: ComparedWord): ReactElement {
  return differs ? <mark className={styles.difference}>{word}</mark> : <>{word}</>;
}

/** Words on one line. Where they do not fit, those before the first difference are cut first. */
export function DifferenceLine({ words }: { words: ComparedWord[] }): ReactElement {
  const firstDifference = Math.max(
    0,
    words.findIndex(({ differs }) => differs),
  );
  const lead = words
    .slice(0, firstDifference)
    .map(({ word }) => word)
    .join(' ');
  return (
    <span className={styles.differenceLine}>
      {lead && (
        <span className={styles.lead} data-short={lead.length <= SHORT_LEAD_CHARACTERS}>
          <bdi>{lead} </bdi>
        </span>
      )}
      <span className="truncate">
        {words.slice(firstDifference).map((word, index) => (
          <span key={index}>
            <Word {...word} />{' '}
          </span>
        ))}
      </span>
    </span>
  );
}
