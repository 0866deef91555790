import type { ReactElement } from 'react';
import { ExportMenu } from '../export/ExportMenu.tsx';
import { AddFilesButton } from '../import/AddFilesButton.tsx';
import { ContextPicker } from '../project/ContextPicker.tsx';
import { ProjectMenu } from '../project/ProjectMenu.tsx';
import { SaveStatus } from '../project/SaveStatus.tsx';
import { CountingSign, SetSummary } from './SetSummary.tsx';
import styles from './shell.module.css';
import { ShortcutList } from './ShortcutList.tsx';
import { ThemeSwitch } from './ThemeSwitch.tsx';

export function Header(): ReactElement {
  return (
    <header className={styles.header}>
      <h1 className={styles.brand}>
        <svg viewBox="0 0 20 20" aria-hidden>
          <rect width="20" height="20" rx="5" />
          <path d="M4.5 16C5 8 7 5.5 16 5" />
          <circle cx="7.5" cy="7.7" r="2.2" />
        </svg>
        Tunebench
      </h1>
      <ProjectMenu />
      <ContextPicker />
      <SetSummary />
      <CountingSign />
      <span className="grow" />
      <SaveStatus />
      <AddFilesButton />
      <ExportMenu />
      <ThemeSwitch />
      <ShortcutList />
    </header>
  );
}
