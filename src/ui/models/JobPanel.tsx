import type { ReactElement } from 'react';
import type { FitJob } from '../../state/models/store.ts';
import { Button, Panel, Progress } from '../components/index.ts';
import { formatPercent } from '../format.ts';

export function JobPanel({ job: { name, progress, cancel } }: { job: FitJob }): ReactElement {
  return (
    <Panel title={name} label="Fitting" actions={<Button onClick={cancel}>Cancel</Button>}>
      <div className="stack">
        <div className="row">
          <span className="grow">{[progress.round, progress.stage].filter(Boolean).join(' · ')}</span>
          <span className="muted number">{formatPercent(progress.share, 0)}</span>
        </div>
        <Progress label={`Fitting ${name}`} value={progress.share} />
        <p className="muted small">
          You can use the other screens meanwhile. Closing this tab or project stops the work.
        </p>
      </div>
    </Panel>
  );
}
