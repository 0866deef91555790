import { XmlElement } from '@rgrove/parse-xml';
import type { Reporter } from './reporter.ts';

/** The root itself, or the one grammar that a VoiceXML page holds. */
export function grammarIn(root: XmlElement, reporter: Reporter): XmlElement {
  if (root.name !== 'vxml') return root;
  const elements = [root];
  for (const { children } of elements) {
    for (const child of children) if (child instanceof XmlElement) elements.push(child);
  }
  const inline = elements.filter(({ name, attributes }) => name === 'grammar' && attributes.root !== undefined);
  if (inline.length === 1) return inline[0];
  return reporter.fail(
    `This VoiceXML page holds ${inline.length} SRGS grammars. Give each a file of its own.`,
    root.start,
  );
}
