/** The encoding that an ABNF, JSGF or XML header names, at the very end of the match. */
export const DECLARED_ENCODING =
  /^\s*(?:#(?:ABNF|JSGF)[ \t]+[^\s;]+[ \t]+|<\?xml\s[^>]*encoding\s*=\s*["'])([\w.:-]+)/i;

/** Files are saved as UTF-8, so a header must say so, unless the encoding that it names would give the same bytes. */
export function declaredAsUtf8(text: string): string {
  return text.replace(DECLARED_ENCODING, (header, name: string) => {
    const isTrue = /^utf-8$/i.test(name) || !(/^(utf|ucs)/i.test(name) || /[^\0-\x7f]/.test(text));
    return isTrue ? header : `${header.slice(0, -name.length)}UTF-8`;
  });
}
