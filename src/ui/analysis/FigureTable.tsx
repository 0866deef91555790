import type { ReactElement, ReactNode } from 'react';
import { classNames } from '../class-names.ts';
import styles from './analysis.module.css';
import { moveAmongFigures } from './table-keys.ts';

interface FigureTableProps {
  /** The headings of the columns of text, which share the room that the numbers leave. */
  texts: string[];
  numbers: ReactNode[];
  label?: string;
  /** The rows. */
  children: ReactNode;
}

export function FigureTable({ texts, numbers, label, children }: FigureTableProps): ReactElement {
  return (
    <table className={classNames('table', styles.table)} aria-label={label}>
      <thead>
        <tr>
          {texts.map((heading) => (
            <th key={heading} style={{ width: `${100 / texts.length}%` }}>
              {heading}
            </th>
          ))}
          {numbers.map((heading, index) => (
            <th key={index} className="number">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody onKeyDown={moveAmongFigures}>{children}</tbody>
    </table>
  );
}

export function TextCell({ text }: { text: string }): ReactElement {
  return (
    <td className={styles.text} title={text}>
      {text}
    </td>
  );
}

export function Note({ children }: { children: ReactNode }): ReactElement {
  return <p className={styles.note}>{children}</p>;
}
