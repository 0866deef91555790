// Text for a terminal.
const LINE_WIDTH = 94;

/** The first column to the left, the others to the right. */
export function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((cell, column) => cell[column ? 'padStart' : 'padEnd'](widths[column])).join('  '));
}

export function wrapped(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${LINE_WIDTH}}(?= |$)|\\S+`, 'g')) ?? [];
}

export function underHeading(heading: string, lines: string[]): string {
  return [heading, ...lines.map((line) => line && `  ${line}`)].join('\n');
}
