import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

// The words that callers say keep the text colour, so that they stand out from the machinery around them.
const COLOURS = HighlightStyle.define([
  { tag: [tags.comment, tags.meta, tags.processingInstruction], color: 'var(--text-muted)' },
  { tag: [tags.operator, tags.angleBracket, tags.attributeName], color: 'var(--text-muted)' },
  { tag: [tags.keyword, tags.tagName], color: 'var(--series-1)' },
  { tag: [tags.variableName, tags.attributeValue], color: 'var(--accent)' },
  { tag: [tags.number, tags.string], color: 'var(--warning)' },
  { tag: tags.special(tags.string), color: 'var(--success)' },
]);

const tint = (token: string, percent: number): string => `color-mix(in srgb, var(${token}) ${percent}%, transparent)`;
const underline = (token: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy var(${token})`,
  textDecorationSkipInk: 'none',
  textUnderlineOffset: '3px',
});
const SMALL_BUTTON = {
  padding: '0 6px',
  border: '1px solid var(--border-strong)',
  borderRadius: 'var(--radius)',
  background: 'var(--surface)',
  color: 'var(--text)',
  font: 'var(--text-s) / 16px var(--font)',
};

const LAYOUT = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.55' },
  '.cm-content': { caretColor: 'var(--text)', outline: 'none' },
  '.cm-gutters': { border: 'none', background: 'var(--surface)', color: 'var(--text-muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '34px', paddingRight: '8px', fontSize: '11px' },
  '.cm-activeLine, .cm-activeLineGutter': { background: tint('--accent', 7) },
  '.cm-selectionMatch, .cm-searchMatch': { background: tint('--not-valid', 28) },
  '&.cm-focused .cm-matchingBracket': { background: tint('--accent', 22) },
  '.cm-lintRange-error': underline('--danger'),
  '.cm-lintRange-warning': underline('--not-valid'),
  '.cm-tooltip, .cm-panels': {
    borderColor: 'var(--border)',
    background: 'var(--surface-sunken)',
    color: 'var(--text)',
  },
  '.cm-tooltip': { maxWidth: '440px', boxShadow: 'var(--shadow)' },
  '.cm-textfield': { borderColor: 'var(--border-strong)', background: 'var(--surface)', fontSize: 'inherit' },
  '.cm-button': SMALL_BUTTON,
  '&.cm-merge-b .cm-changedLine': { background: tint('--success', 12) },
  '&.cm-merge-b .cm-changedText': { background: tint('--success', 22) },
  // The syntax colours are too faint on that tint.
  '.cm-changedText, .cm-changedText span': { color: 'var(--text)' },
  '.cm-deletedChunk': { background: tint('--danger', 12) },
  '.cm-deletedChunk:has(.cm-chunkButtons)': { paddingRight: '60px' },
  '.cm-deletedChunk .cm-deletedText': { background: tint('--danger', 24) },
  '.cm-deletedChunk .cm-chunkButtons button': SMALL_BUTTON,
  '.cm-collapsedLines:before, .cm-collapsedLines:after': { display: 'none' },
  '.cm-collapsedLines': { background: 'var(--surface-sunken)', color: 'var(--text-muted)' },
});

export const editorTheme = [LAYOUT, syntaxHighlighting(COLOURS)];
