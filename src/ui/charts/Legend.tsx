import type { ReactElement } from 'react';
import styles from './charts.module.css';

interface LineLook {
  colour: string;
  dashed?: boolean;
  dotted?: boolean;
}

export function LineSample({ colour, dashed, dotted }: LineLook): ReactElement {
  const pattern = dashed ? 'dashed' : dotted ? 'dotted' : 'solid';
  return <i className={styles.sample} style={{ borderTop: `2px ${pattern} ${colour}` }} />;
}

export function Legend({ lines }: { lines: (LineLook & { name: string })[] }): ReactElement {
  return (
    <div className={styles.legend}>
      {lines.map(({ name, ...look }, index) => (
        <span key={index} className="truncate">
          <LineSample {...look} />
          {name}
        </span>
      ))}
    </div>
  );
}
