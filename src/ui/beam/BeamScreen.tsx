import { type ReactElement, useState } from 'react';
import { type BeamPoint, narrowestSafe } from '../../core/explain/beam-sweep.ts';
import { type Recipe, recipeOf } from '../../project/recipe.ts';
import type { Run } from '../../project/schema.ts';
import { decodeWithBeam, sweepBeams, useBeamSweeps } from '../../state/explain/beam-sweep.ts';
import { validRows } from '../../state/explain/rows.ts';
import { useSubject } from '../../state/explain/explain.ts';
import { useSelectedContext, useSelectedRun } from '../../state/project/store.ts';
import { useScores } from '../../state/tune/scores.ts';
import { AnalysisScreen } from '../analysis/AnalysisScreen.tsx';
import { RunBadges } from '../analysis/RunBadges.tsx';
import { useTopic } from '../analysis/topic.ts';
import { Button, Checkbox, EmptyState, Notice, Panel, Progress } from '../components/index.ts';
import { formatCount, formatPercent, plural } from '../format.ts';
import { NewRunButton } from '../runs/RunList.tsx';
import styles from './beam.module.css';
import { BeamCharts } from './BeamCharts.tsx';
import { BeamTable } from './BeamTable.tsx';

const SAMPLE_SIZE = 2000;

/** Spread evenly, since sets tend to be in order of speaker or date. */
function sampleOf(rows: Uint32Array): Uint32Array {
  return new Uint32Array(SAMPLE_SIZE).map((_, index) => rows[Math.floor((index * rows.length) / SAMPLE_SIZE)]);
}

function findingOf(points: BeamPoint[], ownBeam: number): string {
  const [safe, own] = [narrowestSafe(points), points.find(({ beam }) => beam === ownBeam)!];
  const { searchErrors } = points.at(-1)!;
  const left = searchErrors.length > 0 ? ` Even the widest has ${plural(searchErrors.length, 'search error')}.` : '';
  if (safe === own) return `This run has it already.${left}`;
  const work = `It does ${formatPercent(safe.work / own.work, 0)} of this run’s search work`;
  return `${work}${own.lost.length > 0 ? `, and wins back ${plural(own.lost.length, 'answer')}` : ''}.${left}`;
}

function Sweep({ run, recipe }: { run: Run; recipe: Recipe }): ReactElement {
  const context = useSelectedContext()!;
  const [subject, slice, topic] = [useSubject(run), useScores()?.slice, useTopic(run)];
  const sweep = useBeamSweeps((sweeps) => sweeps[run.id]);
  const [wantsAll, setWantsAll] = useState(false);
  const valid = subject ? validRows(subject.scored.judged, slice) : new Uint32Array();
  const rows = valid.length > SAMPLE_SIZE && !wantsAll ? sampleOf(valid) : valid;
  const ownBeam = recipe.spec.settings.beam;
  const { points = [], stop, done = 0, total = 0 } = sweep ?? {};
  const safeBeam = points.length > 0 && !stop ? narrowestSafe(points).beam : undefined;
  const isStale = sweep && subject && (sweep.topic !== topic || sweep.set !== subject.context.set);
  const decode = (beam: number) => decodeWithBeam(context, run, recipe, beam);

  const control = stop ? (
    <Button onClick={stop}>Stop</Button>
  ) : (
    <>
      {valid.length > SAMPLE_SIZE && (
        <Checkbox label={`All ${formatCount(valid.length)}`} checked={wantsAll} onChange={setWantsAll} />
      )}
      <Button
        variant={sweep ? 'default' : 'primary'}
        disabled={rows.length === 0}
        onClick={() => void sweepBeams(subject!, recipe, rows, topic)}
      >
        Sweep {plural(rows.length, 'valid answer')}
      </Button>
    </>
  );
  if (!sweep) {
    return (
      <EmptyState title="How wide need the beam be?" action={control}>
        A sweep decodes the valid answers at a ladder of beams, with all else as in “{run.name}”. It shows accuracy,
        search errors and work at each, and finds the narrowest beam that loses nothing.
      </EmptyState>
    );
  }
  const actions = (
    <>
      <RunBadges runs={[run]} />
      {control}
    </>
  );
  return (
    <AnalysisScreen topic={topic} className={styles.screen}>
      <div className={styles.sweep}>
        <Panel title="Beam sweep" actions={actions}>
          {sweep.problem && <Notice tone="error">{sweep.problem}</Notice>}
          {isStale && <Notice tone="warning">The labels or the filter have changed since this sweep.</Notice>}
          <div className={styles.finding}>
            {stop && <Progress label="Sweeping the beam" value={done / total} />}
            {safeBeam && (
              <>
                <p role="status">
                  <strong>Beam {safeBeam}</strong> is the narrowest that loses nothing
                  {done < valid.length && ` on these ${formatCount(done)}`}.
                  <span className="muted">{findingOf(points, ownBeam)}</span>
                </p>
                {safeBeam !== ownBeam && (
                  <Button variant="primary" onClick={() => decode(safeBeam)}>
                    Decode with beam {safeBeam}
                  </Button>
                )}
              </>
            )}
          </div>
          {points.length > 0 && (
            <>
              <BeamCharts points={points} ownBeam={ownBeam} safeBeam={safeBeam} />
              <p className="muted small">The dashed line is this run’s beam. Shaded beams lose nothing.</p>
            </>
          )}
        </Panel>
        <Panel title={`On ${plural(done, 'valid answer')}`} label="Beams" flush>
          <BeamTable points={points} ownBeam={ownBeam} safeBeam={safeBeam} onDecode={decode} />
        </Panel>
      </div>
    </AnalysisScreen>
  );
}

export default function BeamScreen(): ReactElement {
  const run = useSelectedRun();
  const recipe = recipeOf(useSelectedContext()!, run);
  if (run && recipe) return <Sweep key={run.id} run={run} recipe={recipe} />;
  return (
    <EmptyState title="No beam to sweep" action={<NewRunButton variant="primary" />}>
      Select a run that was decoded here, or make one. Another recogniser’s search cannot be repeated.
    </EmptyState>
  );
}
