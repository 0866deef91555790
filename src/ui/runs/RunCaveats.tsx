import type { ReactElement } from 'react';
import type { Run } from '../../project/schema.ts';
import { isPending } from '../../state/decode/queue.ts';
import { selectRun, useSelectedContext } from '../../state/project/store.ts';
import { useScores, type ScoredRun } from '../../state/tune/scores.ts';
import { chooseRows } from '../../state/tune/store.ts';
import { Badge } from '../components/index.ts';
import { formatCount, plural } from '../format.ts';
import { showScreen } from '../navigation.ts';
import { DecodeProgress } from '../project/DecodeProgress.tsx';
import styles from './runs.module.css';

interface Caveat {
  label: string;
  explanation: string;
}

/** What a reader must know before trusting a run's curve. */
export function caveatsOf(run: Run, scored: ScoredRun | undefined): Caveat[] {
  if (!scored || isPending(run)) return [];
  const { judged, notHeldOut, noThreshold, meaningMismatch, problem } = scored;
  const fits = run.fittedOn.map(({ kind, name }) => `${kind} “${name}”`).join(' and ');
  const caveats: [unknown, string, string][] = [
    [judged.missing, 'incomplete', `It lacks ${plural(judged.missing, 'utterance')}, counted as no result.`],
    [
      notHeldOut,
      'not held out',
      `Its ${fits} saw ${formatCount(notHeldOut)} of these utterances, or their speakers, so it will do worse on new calls.`,
    ],
    [noThreshold, 'no threshold', `It cannot be thresholded: ${noThreshold}.`],
    [
      run.failures.length,
      `${formatCount(run.failures.length)} failed`,
      `${plural(run.failures.length, 'utterance')} could not be decoded, and so had no result.`,
    ],
    [
      !noThreshold && judged.withoutConfidence,
      `${formatCount(judged.withoutConfidence)} unscored`,
      'Results without a confidence are never accepted.',
    ],
    [meaningMismatch, 'meanings differ', String(meaningMismatch)],
    [problem, 'grammar error', `Its grammar could not be used to judge it. ${problem}`],
  ];
  return caveats.filter(([applies]) => applies).map(([, label, explanation]) => ({ label, explanation }));
}

export function RunCaveats({ runId, onDetails }: { runId: string; onDetails: () => void }): ReactElement {
  const context = useSelectedContext()!;
  const run = context.runs.find(({ id }) => id === runId)!;
  const caveats = caveatsOf(run, useScores()?.runs[runId]);
  function listMissing(): void {
    selectRun(context.id, runId);
    chooseRows({ kind: 'missing' });
    showScreen('tune');
  }
  return (
    <div className={styles.caveats}>
      <DecodeProgress contextId={context.id} run={run} />
      {caveats.map(({ label, explanation }) => (
        <button key={label} type="button" onClick={label === 'incomplete' ? listMissing : onDetails}>
          <Badge tone="warning" title={explanation}>
            {label}
          </Badge>
        </button>
      ))}
      {run.diagnostics.length > 0 && (
        <button type="button" onClick={onDetails}>
          <Badge>{plural(run.diagnostics.length, 'message')}</Badge>
        </button>
      )}
    </div>
  );
}
