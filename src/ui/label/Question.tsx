import type { ReactElement } from 'react';
import type { Context } from '../../project/schema.ts';
import { updateContext } from '../../state/project/store.ts';
import { classNames } from '../class-names.ts';
import styles from './label.module.css';

const FIELDS = [
  { field: 'prompt', name: 'Prompt', placeholder: 'What was the caller asked?' },
  { field: 'validWhen', name: 'Valid when', placeholder: 'What would a listener take for a clear answer?' },
] as const;

/** The prompt, and the line on what is valid. Both are edited in place. */
export function Question({ context }: { context: Context }): ReactElement {
  return (
    // Keys typed here are not meant for the utterance that is open.
    <div className={classNames(styles.card, styles.question)} onKeyDown={(event) => event.stopPropagation()}>
      {FIELDS.map(({ field, name, placeholder }) => (
        <label key={field}>
          <span className="caption">{name}</span>
          <input
            value={context[field]}
            title={context[field]}
            placeholder={placeholder}
            spellCheck={false}
            onChange={(event) => updateContext(context.id, { [field]: event.target.value })}
          />
        </label>
      ))}
    </div>
  );
}
