// NLSML, the result of a recognition in MRCP. Version 1 scores from 0 to 100 and version 2 from 0 to 1.
import type { XmlElement } from '@rgrove/parse-xml';
import { asNumber } from '../json.ts';
import { attributeOf, childrenOf, meaningOf, resultOf, textOf, xmlReader, type XmlResult } from './xml-results.ts';

export function parseNlsml(root: XmlElement): XmlResult[] {
  const interpretations = childrenOf(root, 'interpretation').flatMap((interpretation) => {
    const [input] = childrenOf(interpretation, 'input');
    const isRejected = input && childrenOf(input, 'nomatch').length + childrenOf(input, 'noinput').length > 0;
    if (isRejected) return [];
    return {
      hypothesis: textOf(input),
      meaning: meaningOf(childrenOf(interpretation, 'instance')[0]),
      score: asNumber(attributeOf(interpretation, 'confidence') ?? attributeOf(input, 'confidence')),
      grammar: attributeOf(interpretation, 'grammar') ?? attributeOf(root, 'grammar'),
    };
  });
  return [resultOf(interpretations)];
}

export const read = xmlReader(parseNlsml);
