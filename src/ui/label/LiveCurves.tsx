import type { ReactElement } from 'react';
import { basisOf } from '../../core/metrics/goal.ts';
import type { Context } from '../../project/schema.ts';
import type { Scores } from '../../state/tune/scores.ts';
import { CurveChart } from '../charts/CurveChart.tsx';
import { Button, EmptyState, Panel } from '../components/index.ts';
import { showScreen } from '../navigation.ts';
import { CurvesTitle } from '../runs/CurvesTitle.tsx';
import { NewRunButton } from '../runs/RunList.tsx';
import { useRunCurves } from '../runs/use-run-curves.ts';

function NextStep({ context }: { context: Context }): ReactElement {
  if (context.grammars.length > 0) return <NewRunButton variant="quiet" />;
  return <Button onClick={() => showScreen('grammar')}>Write a grammar</Button>;
}

export function LiveCurves({ context, scores }: { context: Context; scores: Scores | null }): ReactElement {
  const curves = useRunCurves();
  const { valid = 0, invalid = 0 } = scores?.labels ?? {};
  return (
    <Panel title={<CurvesTitle />} label="Curves" flush>
      {curves.length > 0 && valid + invalid > 0 ? (
        <CurveChart curves={curves} basis={basisOf(context.tuning)} />
      ) : (
        <EmptyState title="No curve yet" action={context.runs.length === 0 && <NextStep context={context} />}>
          It needs a run and some labels, and then follows each edit.
        </EmptyState>
      )}
    </Panel>
  );
}
