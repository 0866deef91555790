import { Check, Eye, EyeOff, FileText, Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type Fix, FIX_TITLES } from '../../jobs/improve/report.ts';
import { applyFix, closePreview, fixedFiles, previewFix, undoFix } from '../../state/fixes/actions.ts';
import type { Found } from '../../state/fixes/search.ts';
import { findRun } from '../../state/project/store.ts';
import { Badge, Button } from '../components/index.ts';
import styles from './fixes.module.css';
import { FixedFilesDialog } from './FixedFilesDialog.tsx';

interface FixDetailsProps {
  contextId: string;
  found: () => Found;
  fix: () => Fix;
  cautions: string[];
}

function FixActions({ contextId, found, fix: fixOf }: Omit<FixDetailsProps, 'cautions'>): ReactElement {
  const [{ base, previewIds, applied }, fix] = [found(), fixOf()];
  const [showsFiles, setShowsFiles] = useState(false);
  const files = fixedFiles(base.origin.spec, fix.spec!);
  const isPreviewed = findRun(contextId, previewIds[fix.kind] ?? '') !== undefined;
  const isApplied = applied?.kind === fix.kind;
  return (
    <>
      {isApplied && <Badge tone="success">applied</Badge>}
      <span className="grow" />
      {files.length > 0 && (
        <Button variant="quiet" icon={<FileText />} onClick={() => setShowsFiles(true)}>
          Text
        </Button>
      )}
      {isPreviewed ? (
        <Button icon={<EyeOff />} onClick={() => closePreview(contextId, fix.kind)}>
          Close preview
        </Button>
      ) : (
        <Button
          icon={<Eye />}
          disabled={isApplied}
          title="Decode the set with this fix, as a run over the others"
          onClick={() => previewFix(contextId, fix)}
        >
          Preview
        </Button>
      )}
      {isApplied ? (
        <Button icon={<Undo2 />} onClick={() => undoFix(contextId)}>
          Undo
        </Button>
      ) : (
        <Button
          icon={<Check />}
          title="Add its files to this context, and decode with them"
          onClick={() => applyFix(contextId, fix)}
        >
          {applied ? 'Apply instead' : 'Apply'}
        </Button>
      )}
      {showsFiles && <FixedFilesDialog files={files} onClose={() => setShowsFiles(false)} />}
    </>
  );
}

export function FixDetails({ cautions, ...props }: FixDetailsProps): ReactElement {
  const { kind, changes, notes, spec } = props.fix();
  const foldCount = props.found().report.folds.length;
  return (
    <div className={styles.details}>
      <div className="row">
        <strong>{FIX_TITLES[kind]}</strong>
        {spec && <FixActions {...props} />}
      </div>
      <div className={styles.scroller} role="group" aria-label="Changes and notes" tabIndex={0}>
        <ul className={styles.changes}>
          {changes.map((change) => (
            <li
              key={change.text}
              title={`${FIX_TITLES[change.kind]}. Also chosen in ${change.foldCount} of the ${foldCount} folds.`}
            >
              {change.text}{' '}
              <span className="muted small">
                {change.foldCount}/{foldCount}
              </span>
            </li>
          ))}
        </ul>
        {cautions.map((caution) => (
          <p key={caution} className={styles.caution}>
            {caution}
          </p>
        ))}
        <p className="muted small">{notes.join(' ')}</p>
      </div>
    </div>
  );
}
