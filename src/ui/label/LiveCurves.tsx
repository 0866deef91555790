import type { ReactElement } from 'react';
import { basisOf } from '../../core/metrics/goal.ts';
import type { Context } from '../../project/schema.ts';
import type { Scores } from '../../state/tune/scores.ts';
import { CurveChart } from '../charts/CurveChart.tsx';
import { Badge, EmptyState, Panel } from '../components/index.ts';
import { useRunCurves } from '../runs/use-run-curves.ts';

export function LiveCurves({ context, scores }: { context: Context; scores: Scores | null }): ReactElement {
  const curves = useRunCurves();
  const { valid = 0, invalid = 0, unreviewed = 0 } = scores?.labels ?? {};
  const title = <>CA against FA {unreviewed > 0 && <Badge tone="warning">provisional</Badge>}</>;
  return (
    <Panel title={title} label="Curves" flush>
      {curves.length > 0 && valid + invalid > 0 ? (
        <CurveChart curves={curves} basis={basisOf(context.tuning)} />
      ) : (
        <EmptyState title="No curve yet">It needs a run and some labels, and then follows each edit.</EmptyState>
      )}
    </Panel>
  );
}
