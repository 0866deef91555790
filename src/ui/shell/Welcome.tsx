import { FolderInput } from 'lucide-react';
import type { ReactElement } from 'react';
import { openExample } from '../../state/project/example.ts';
import { Button, Cards } from '../components/index.ts';
import { AddFilesButton } from '../import/AddFilesButton.tsx';
import styles from './shell.module.css';

const WAYS_IN: [string, string][] = [
  ['Labels, audio and grammars', 'Each grammar is decoded here, and gets its curve.'],
  ['Labels and a recogniser’s results', 'Thresholds are set on its own scale. The audio can come later.'],
  ['Audio alone', 'Label it and write a grammar here.'],
];

/** What a project with no context shows. */
export function Welcome(): ReactElement {
  return (
    <div className={styles.welcome}>
      <FolderInput />
      <h2>Drop a folder here to begin</h2>
      <Cards cards={WAYS_IN} />
      <div className="row">
        <AddFilesButton variant="primary" />
        <Button onClick={() => void openExample()}>Open the example</Button>
      </div>
      <p className="muted">Nothing leaves this machine.</p>
    </div>
  );
}
