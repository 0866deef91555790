import type { ReactElement } from 'react';
import type { ContextPreview } from '../../jobs/import/import-service.ts';
import { Badge, DiagnosticList } from '../components/index.ts';
import { formatCount, plural } from '../format.ts';
import styles from './import.module.css';

function audioNote({ utteranceCount, withAudioCount }: ContextPreview): string {
  if (withAudioCount === 0) return 'no audio';
  return `${withAudioCount === utteranceCount ? 'all' : formatCount(withAudioCount)} with audio`;
}

/** The contexts as they will be, with what did not join. */
export function ContextSummary({ contexts }: { contexts: ContextPreview[] }): ReactElement {
  return (
    <section className={styles.summary} aria-label="Contexts" tabIndex={0}>
      <h3 className="caption">{plural(contexts.length, 'context')}</h3>
      {contexts.map((context) => (
        <article key={context.name} aria-label={context.name}>
          <div className="row">
            <strong className="truncate">{context.name}</strong>
            <span className="grow truncate muted">
              {plural(context.utteranceCount, 'utterance')}, {audioNote(context)}
            </span>
            <Badge tone={context.existing ? 'info' : 'success'}>{context.existing ? 'existing' : 'new'}</Badge>
          </div>
          {context.grammarNames.length > 0 && (
            <p>
              <span className="muted">Grammars</span> {context.grammarNames.join(', ')}
            </p>
          )}
          {context.runNames.length > 0 && (
            <p>
              <span className="muted">Results</span> {context.runNames.join(', ')}
            </p>
          )}
          {context.warnings.length > 0 && <DiagnosticList diagnostics={context.warnings} />}
        </article>
      ))}
    </section>
  );
}
