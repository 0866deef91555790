import type { ReactElement } from 'react';
import { useProjectStore, useSelectedContext } from '../../state/project/store.ts';
import { FilterPanel } from '../runs/FilterPanel.tsx';
import { RunList } from '../runs/RunList.tsx';
import styles from './shell.module.css';

export function Sidebar(): ReactElement {
  const context = useSelectedContext();
  const note = useProjectStore(({ project }) => project.note);
  return (
    <aside className={styles.sidebar} aria-label="Runs and filter">
      {context && (
        <>
          <RunList />
          <FilterPanel />
        </>
      )}
      <div className={styles.notes}>
        {context?.prompt && <p>“{context.prompt}”</p>}
        {note && <p className={styles.note}>{note}</p>}
      </div>
    </aside>
  );
}
