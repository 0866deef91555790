import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { BASICS, differencesFrom, labelled } from './editor-state.ts';
import { highlightingFor, type Syntax } from './highlighting.ts';

interface DiffViewProps {
  label: string;
  text: string;
  /** Null for a new file. */
  original: string | null;
  syntax: Syntax;
  className?: string;
}

/** A text that cannot be edited, with its differences from an earlier one. */
export function DiffView({ label, text, original, syntax, className }: DiffViewProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const differences = original === null ? [] : differencesFrom(original, { canRevert: false });
    const extensions = [BASICS, EditorState.readOnly.of(true), labelled(label), highlightingFor(syntax), differences];
    const view = new EditorView({ parent: host.current!, doc: text, extensions });
    return () => view.destroy();
  }, [label, text, original, syntax]);
  return <div ref={host} className={className} />;
}
