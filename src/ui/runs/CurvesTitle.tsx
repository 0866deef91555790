import type { ReactElement } from 'react';
import { useScores } from '../../state/tune/scores.ts';
import { Badge } from '../components/index.ts';

export function CurvesTitle(): ReactElement {
  const isProvisional = !!useScores()?.labels.unreviewed;
  return <>CA against FA {isProvisional && <Badge tone="warning">provisional</Badge>}</>;
}
