import { createContext, use, useEffect, useRef } from 'react';
import { create } from 'zustand';
import { isFocusByPointer } from './focus.ts';

interface Shortcut {
  /** A `KeyboardEvent.key` or "Space", after any of "Mod+" (Ctrl or ⌘), "Alt+" and "Shift+". */
  keys: string;
  label: string;
  /** Left out, the key is only listed, and `keys` may name several with spaces between: a control handles them. */
  run?: () => void;
  /** Also fires while the user is in a text field. */
  whileTyping?: boolean;
}

interface ShortcutGroup {
  title: string;
  isInDialog: boolean;
  shortcuts: { current: Shortcut[] };
}

/** The groups that are on screen, oldest first. */
export const useShortcutGroups = create<ShortcutGroup[]>(() => []);

/** While a dialog is open, only the keys that were bound within it work. */
export const InDialog = createContext(false);

/** Binds keys while the component is mounted, and lists them under `?`. */
export function useShortcuts(title: string, shortcuts: Shortcut[]): void {
  const isInDialog = use(InDialog);
  const latest = useRef(shortcuts);
  useEffect(() => {
    latest.current = shortcuts;
  });
  useEffect(() => {
    const group = { title, isInDialog, shortcuts: latest };
    useShortcutGroups.setState((groups) => [...groups, group], true);
    return () => useShortcutGroups.setState((groups) => groups.filter((other) => other !== group), true);
  }, [title, isInDialog]);
}

function matches(keys: string, event: KeyboardEvent): boolean {
  const key = keys.replace(/^((Mod|Alt|Shift)\+)+/, '');
  const isAlphanumeric = /^[a-z0-9]$/i.test(key);
  // On a Mac, Alt turns a letter into another character, so the physical key is read.
  const pressed = event.altKey && isAlphanumeric ? event.code.replace(/^(Key|Digit)/, '') : event.key;
  // Some layouts need Shift for digits and signs.
  const ignoresShift = /^[^a-z]$/i.test(key);
  return (
    pressed?.toLowerCase() === (key === 'Space' ? ' ' : key.toLowerCase()) &&
    keys.includes('Mod+') === (event.ctrlKey || event.metaKey) &&
    keys.includes('Alt+') === event.altKey &&
    (ignoresShift || keys.includes('Shift+') === event.shiftKey)
  );
}

const TEXT_ENTRY = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, select, [contenteditable=true]';

/** Runs the most recently bound shortcut for a key, unless the focused control has its own use for it. */
function dispatchShortcut(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.defaultPrevented || event.isComposing || target.closest('[role=menu]')) return;
  const isInDialog = target.closest('dialog') !== null;
  const isTyping = target.matches(TEXT_ENTRY);
  if (isTyping && !isInDialog && event.key === 'Escape') {
    // A search field would clear itself.
    event.preventDefault();
    return target.blur();
  }
  // Space presses a button that the keyboard reached. After a click it plays, which is what comes next.
  const activates =
    (event.key === 'Enter' || (event.key === ' ' && !isFocusByPointer())) &&
    !(event.ctrlKey || event.metaKey || event.altKey);
  if (activates && !isTyping && target.matches('button, a, input, summary')) return;
  const shortcut = useShortcutGroups
    .getState()
    .flatMap((group) => (group.isInDialog === isInDialog ? group.shortcuts.current : []))
    .findLast(({ keys, run, whileTyping }) => run && (whileTyping || !isTyping) && matches(keys, event));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run?.();
}

export function listenForShortcuts(): void {
  addEventListener('keydown', dispatchShortcut);
}
