import { lazy, Suspense, useEffect, useState, type ChangeEvent, type ReactElement } from 'react';
import { droppedFiles, pickedFiles } from '../../platform/browser/given-files.ts';
import { importFiles, useImport } from '../../state/import/store.ts';
import styles from './import.module.css';

const ImportDialog = lazy(() => import('./ImportDialog.tsx'));

export const FILE_INPUT_ID = 'add-files';
export const FOLDER_INPUT_ID = 'add-folder';

/** Takes files dropped anywhere on the page, and says whether some are being dragged over it. */
function useFileDrop(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) =>
      addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && handle(event), {
        signal: listeners.signal,
        capture: true,
      });
    listen('dragover', (event) => {
      event.preventDefault();
      setOver(true);
    });
    listen('dragleave', (event) => event.relatedTarget ?? setOver(false));
    listen('drop', (event) => {
      // Or an editor under the pointer would paste the file's text.
      event.stopPropagation();
      event.preventDefault();
      setOver(false);
      void importFiles(droppedFiles(event.dataTransfer!));
    });
    return () => listeners.abort();
  }, []);
  return isOver;
}

function onPick({ target }: ChangeEvent<HTMLInputElement>): void {
  if (target.files?.length) void importFiles(pickedFiles(target.files));
  // So that the same files can be picked again once they are mended.
  target.value = '';
}

export function ImportHost(): ReactElement {
  const isOver = useFileDrop();
  const pending = useImport((state) => state.pending !== null);
  return (
    <>
      <input id={FILE_INPUT_ID} type="file" multiple hidden onChange={onPick} />
      <input id={FOLDER_INPUT_ID} type="file" hidden onChange={onPick} {...{ webkitdirectory: '' }} />
      {isOver && (
        <div className={styles.dropZone}>
          <strong>Drop to add</strong>
          <span>
            Sets, audio, grammars, results or models, as files, folders or a zip. Nothing leaves this machine.
          </span>
        </div>
      )}
      <Suspense>{pending && <ImportDialog />}</Suspense>
    </>
  );
}
