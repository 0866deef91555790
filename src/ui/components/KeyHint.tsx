import type { ReactElement, ReactNode } from 'react';
import styles from './surfaces.module.css';

const KEY_CAPS: Record<string, string> = {
  Mod: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  Escape: 'Esc',
};

/** Shows keys, written as for a shortcut, and what they do. */
export function KeyHint({ keys, children }: { keys: string; children?: ReactNode }): ReactElement {
  return (
    <span className={styles.keyHint}>
      {keys.split(/\+(?=.)/).map((key) => (
        <kbd key={key}>{KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key)}</kbd>
      ))}
      {children}
    </span>
  );
}
