import type { ReactElement } from 'react';
import styles from './surfaces.module.css';

/** A few things, each with a line on it, three abreast. */
export function Cards({ cards }: { cards: [title: string, text: string][] }): ReactElement {
  return (
    <dl className={styles.cards}>
      {cards.map(([title, text]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd className="muted">{text}</dd>
        </div>
      ))}
    </dl>
  );
}
