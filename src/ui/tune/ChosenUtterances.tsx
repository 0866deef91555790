import { ChevronsDown, ChevronsUp } from 'lucide-react';
import { useCallback, type ReactElement } from 'react';
import { thresholdsByRow } from '../../core/metrics/meaning-thresholds.ts';
import { choiceTest, rowsWhere, type RowChoice } from '../../core/row-choice.ts';
import { useSelectedRun } from '../../state/project/store.ts';
import { useScores } from '../../state/tune/scores.ts';
import { useThresholds } from '../../state/tune/thresholds.ts';
import { chooseRows, useTuneStore } from '../../state/tune/store.ts';
import { IconButton, Segmented } from '../components/index.ts';
import { COUNTER_TEXTS, ZONE_NAMES } from '../outcomes.ts';
import { useShortcuts } from '../shortcuts.ts';
import { UtteranceBrowser } from '../utterances/UtteranceBrowser.tsx';

const TITLES = {
  all: 'Utterances',
  errors: 'Errors',
  uncovered: 'Correct though not covered',
  missing: 'Not in this run',
  'no-result': 'No result',
};

const PRESETS = [
  { value: 'all', label: 'All' },
  { value: 'errors', label: 'Errors', title: 'Incorrect, or not valid yet at or above the low threshold' },
] as const;

function titleOf(choice: RowChoice): string {
  if (choice.kind === 'confidence') return `Confidence ${choice.from} to ${choice.to}`;
  if (choice.kind === 'counter') return `${choice.counter} at ${choice.at}: ${COUNTER_TEXTS[choice.counter].meaning}`;
  if (choice.kind !== 'zone') return TITLES[choice.kind];
  const title = [ZONE_NAMES[choice.zone], choice.only].filter(Boolean).join(', ');
  return title[0].toUpperCase() + title.slice(1);
}

/** The utterances behind the number that was last clicked. */
export function ChosenUtterances({
  isTall,
  onTall,
}: {
  isTall: boolean;
  onTall: (isTall: boolean) => void;
}): ReactElement {
  const run = useSelectedRun();
  const scores = useScores()!;
  const choice = useTuneStore((state) => state.choice);
  const settled = useThresholds(run);
  const thresholds = ['counter', 'zone', 'errors'].includes(choice.kind) ? settled : undefined;
  const [scored, own] = [run && scores.runs[run.id], run?.meaningThresholds];

  const rows = useCallback(() => {
    const { set, slice } = scores;
    if (!scored || !own) return rowsWhere(set.ids.length, slice, () => true);
    const thresholdsAt = thresholdsByRow(scored, own, thresholds ?? scored.recommended);
    return rowsWhere(set.ids.length, slice, choiceTest(choice, { ...scored, thresholdsAt }));
  }, [scores, scored, own, choice, thresholds]);

  useShortcuts('Lists', [
    { keys: 'e', label: 'List the errors', run: () => chooseRows({ kind: 'errors' }) },
    { keys: 'Escape', label: 'List every utterance', run: () => chooseRows({ kind: 'all' }) },
    { keys: 't', label: 'Make the list tall or short', run: () => onTall(!isTall) },
  ]);
  const actions = scored && (
    <>
      <Segmented
        label="List"
        value={choice.kind as 'all' | 'errors'}
        options={PRESETS}
        onChange={(kind) => chooseRows({ kind })}
      />
      <IconButton
        label={isTall ? 'Show the charts' : 'Make the list tall'}
        icon={isTall ? <ChevronsDown /> : <ChevronsUp />}
        onClick={() => onTall(!isTall)}
      />
    </>
  );
  return (
    <UtteranceBrowser
      title={scored ? titleOf(choice) : TITLES.all}
      rows={rows}
      initialSort={{ column: 'confidence', direction: 'descending' }}
      actions={actions}
    />
  );
}
