import { type ReactElement, useMemo, useState } from 'react';
import { type Fix, FIX_TITLES } from '../../jobs/improve/report.ts';
import type { Context } from '../../project/schema.ts';
import { type Found, useFixes } from '../../state/fixes/search.ts';
import { baseRun } from '../../state/grammar/base-run.ts';
import { useSelectedContext } from '../../state/project/store.ts';
import { ListerContext, type Listing } from '../analysis/Figure.tsx';
import { EmptyState, Notice, Panel } from '../components/index.ts';
import { formatPercent, plural } from '../format.ts';
import { NewRunButton } from '../runs/RunList.tsx';
import { ChangedUtterances } from './ChangedUtterances.tsx';
import { FixCurves } from './FixCurves.tsx';
import { FixDetails } from './FixDetails.tsx';
import styles from './fixes.module.css';
import { acceptListing, FixTable } from './FixTable.tsx';
import { Introduction } from './Introduction.tsx';
import { SearchBar } from './SearchBar.tsx';

/** `found` is a function, to keep its columns out of props. */
function Findings({ context, found: foundOf }: { context: Context; found: () => Found }): ReactElement {
  const found = foundOf();
  const { report, base } = found;
  const [chosen, setChosen] = useState<{ kind: Fix['kind']; listing?: Listing }>({ kind: report.fixes[0].kind });
  const fix = report.fixes.find(({ kind }) => kind === chosen.kind)!;
  const lister = useMemo(
    () => ({
      listed: chosen.listing ?? acceptListing(fix, 'fixed'),
      list: (listing: Listing) => setChosen((now) => ({ ...now, listing })),
    }),
    [chosen.listing, fix],
  );
  const cautions = [
    ...(context.set === found.set ? [] : ['The set has changed since this search.']),
    ...report.cautions,
  ];
  const summary = `CA ${formatPercent(fix.heldOut.baseline.ca)} as it is · ${plural(report.fittedOn.utteranceIds.length, 'utterance')}, ${report.folds.length} folds`;
  return (
    <div className={styles.findings}>
      <Panel
        title={`Fixes for ${base.name}`}
        label="Fixes"
        actions={<span className="muted small">{summary}</span>}
        flush
      >
        <ListerContext value={lister}>
          <FixTable found={foundOf} chosenKind={fix.kind} onChoose={(kind) => setChosen({ kind })} />
        </ListerContext>
        <FixDetails contextId={context.id} found={foundOf} fix={() => fix} cautions={cautions} />
      </Panel>
      <Panel title={`${FIX_TITLES[fix.kind]}, on held-out speakers`} label="Curves" flush>
        <FixCurves found={foundOf} fix={() => fix} />
      </Panel>
      <ChangedUtterances context={context} found={foundOf} fix={() => fix} listing={lister.listed} />
    </div>
  );
}

export default function FixesScreen(): ReactElement {
  const context = useSelectedContext()!;
  const { found, error } = useFixes(context.id);
  const base = baseRun(context);
  if (!base) {
    return (
      <EmptyState title="Fixes start from a decoded run" action={<NewRunButton variant="primary" />}>
        Add this set’s audio and a grammar, and decode it.
      </EmptyState>
    );
  }
  return (
    <div className={styles.screen}>
      <SearchBar context={context} base={base} />
      {error && <Notice tone="error">{error}</Notice>}
      {found ? (
        <Findings key={context.id + found.report.seconds} context={context} found={() => found} />
      ) : (
        <Introduction />
      )}
    </div>
  );
}
