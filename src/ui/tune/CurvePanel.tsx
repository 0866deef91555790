import type { ReactElement } from 'react';
import { caRate, FA_FORMULAS, faRate } from '../../core/metrics/counts.ts';
import { caAtPoint, countsAt, faAtPoint, pointAtFa } from '../../core/metrics/sweep.ts';
import { updateTuning } from '../../state/project/store.ts';
import { useScores } from '../../state/tune/scores.ts';
import { dragThreshold, endThresholdDrag, type ThresholdName } from '../../state/tune/thresholds.ts';
import { useTuneStore } from '../../state/tune/store.ts';
import { roundestThreshold } from '../charts/confidence-axis.ts';
import { CurveChart, type Curve, type Zoom } from '../charts/CurveChart.tsx';
import { CurveDot, CurveHandle, type Rates } from '../charts/CurveMarks.tsx';
import { Badge, Checkbox, Panel, Segmented } from '../components/index.ts';
import { useRunCurves } from '../runs/use-run-curves.ts';
import { useShortcuts } from '../shortcuts.ts';
import { EqualFaTable } from './EqualFaTable.tsx';
import { axisOf } from './run-axis.ts';
import styles from './tune.module.css';
import { useTunedRun } from './use-tuned-run.ts';

const HANDLES: { name: ThresholdName; letter: string; offset: [number, number] }[] = [
  { name: 'low', letter: 'L', offset: [24, 14] },
  { name: 'high', letter: 'H', offset: [13, 26] },
];

const ZOOMS: { label: string; title: string; zoom: Zoom | null }[] = [
  { label: 'All', title: 'Fit the curves. Drag a box on the chart to zoom to it.', zoom: null },
  { label: '5%', title: 'Zoom to FA up to 5%', zoom: { fa: [0, 0.05], ca: [0, 1] } },
  { label: '2%', title: 'Zoom to FA up to 2%', zoom: { fa: [0, 0.02], ca: [0, 1] } },
];

const FA_OPTIONS = (['all', 'accepted'] as const).map((over) => ({
  value: over,
  label: `FA over ${over}`,
  title: FA_FORMULAS[over],
}));

const setZoom = (zoom: Zoom | null) => useTuneStore.setState({ zoom });

function Overlays(): ReactElement {
  const { showsOwnCoverage, showsBand } = useTuneStore();
  const hasGrammar = Object.values(useScores()!.runs).some(({ covered }) => covered);
  return (
    <>
      <Checkbox
        label="Judged by its own coverage"
        title="Dashed: each run as it looks if only what its grammar covers is valid. This flatters a small grammar."
        disabled={!hasGrammar}
        checked={showsOwnCoverage && hasGrammar}
        onChange={(on) => useTuneStore.setState({ showsOwnCoverage: on })}
      />
      <Checkbox label="95% band" checked={showsBand} onChange={(on) => useTuneStore.setState({ showsBand: on })} />
    </>
  );
}

export function CurvePanel(): ReactElement {
  const { context, run, scored, basis, thresholds } = useTunedRun();
  const curves = useRunCurves();
  const zoom = useTuneStore((state) => state.zoom);
  const isProvisional = useScores()!.labels.unreviewed > 0;
  const zoomIndex = ZOOMS.findIndex((preset) => preset.zoom === zoom);
  useShortcuts('Curves', [
    { keys: 'z', label: 'Zoom on the low-FA corner', run: () => setZoom(ZOOMS[(zoomIndex + 1) % ZOOMS.length].zoom) },
  ]);

  function ratesAt(name: ThresholdName): Rates {
    const counts = countsAt(scored.sweeps[name], thresholds[name]);
    return { ca: caRate(counts), fa: faRate(counts, basis) };
  }
  function atEqualFa({ sweep }: Curve, { fa }: Rates): Rates {
    const point = pointAtFa(sweep(), fa, basis);
    return { ca: caAtPoint(sweep(), point), fa: faAtPoint(sweep(), point, basis) };
  }
  const own = { low: ratesAt('low'), high: ratesAt('high') };
  const rows = curves.map((curve) => ({
    curve,
    points: curve.id === run.id ? own : { low: atEqualFa(curve, own.low), high: atEqualFa(curve, own.high) },
  }));

  const actions = (
    <Segmented
      label="FA definition"
      value={basis.over}
      options={FA_OPTIONS}
      onChange={(faOver) => updateTuning(context.id, { faOver })}
    />
  );
  const title = <>CA against FA {isProvisional && <Badge tone="warning">provisional</Badge>}</>;
  return (
    <Panel title={title} label="Curves" actions={actions} className={styles.curves} flush>
      <CurveChart curves={curves} basis={basis} zoom={zoom} onZoom={setZoom}>
        {(plot) => (
          <>
            {rows.flatMap(({ curve, points }) =>
              HANDLES.map(({ name }) => (
                <CurveDot key={curve.id + name} plot={plot} at={points[name]} colour={curve.colour} />
              )),
            )}
            {!scored.noThreshold &&
              HANDLES.map(({ name, ...look }) => (
                <CurveHandle
                  key={name}
                  {...look}
                  plot={plot}
                  curveId={run.id}
                  at={own[name]}
                  onDrag={(threshold) =>
                    dragThreshold(
                      name,
                      Math.min(roundestThreshold(scored.judged.ranking, threshold), axisOf(run, scored).max),
                    )
                  }
                  onDragEnd={endThresholdDrag}
                />
              ))}
          </>
        )}
      </CurveChart>
      {rows.length > 0 && <EqualFaTable rows={rows} />}
      <div className={styles.curveTools}>
        <Overlays />
        <span className="grow" />
        <span className="muted">Zoom</span>
        <Segmented
          label="Zoom"
          value={ZOOMS[zoomIndex]?.label ?? ''}
          options={ZOOMS.map(({ label, title }) => ({ value: label, label, title }))}
          onChange={(chosen) => setZoom(ZOOMS.find(({ label }) => label === chosen)!.zoom)}
        />
      </div>
    </Panel>
  );
}
