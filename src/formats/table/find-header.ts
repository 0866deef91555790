import { countKnownHeaders, type ColumnChoices } from './column-roles.ts';

/** How many rows of titles and notes may stand above a header. */
export const HEADER_SEARCH_ROWS = 30;

/**
 * The row that names most roles; among equals, the first of those with most cells. `merit` is the number of roles, with
 * a half added for having several cells and a quarter taken off for being narrower than other rows.
 */
export function findHeader(rows: string[][], choices?: ColumnChoices): { index: number; merit: number } {
  let best = { index: 0, merit: 0 };
  const widest = Math.max(...rows.map((row) => row.filter((cell) => cell.trim()).length));
  rows.forEach((row, index) => {
    const width = row.filter((cell) => cell.trim()).length;
    const known = countKnownHeaders(row, choices);
    // A title such as "Text" is no header over a wider table, and rows below a header may well be wider than it.
    const merit = (width > 1 || widest === 1 ? known : 0) + (width > 1 ? 0.5 : 0) + (width === widest ? 0 : -0.25);
    if (merit > best.merit && (best.merit < 1 || merit > best.merit + 0.5)) best = { index, merit };
  });
  return best;
}

const DELIMITERS = [',', '\t', ';', '|'];

/** The separator is the one under which a line looks most like a header. */
export function findDelimitedHeader(
  lines: string[],
  choices?: ColumnChoices,
): { index: number; merit: number; delimiter: string } {
  const present = DELIMITERS.filter((delimiter) => delimiter === ',' || lines.some((line) => line.includes(delimiter)));
  const found = present.map((delimiter) => {
    const rows = lines.map((line) => line.split(delimiter, 200).map((cell) => cell.replaceAll('"', '').trim()));
    const header = findHeader(rows, choices);
    return { ...header, delimiter, width: rows[header.index]?.length ?? 0 };
  });
  return found.sort((a, b) => Math.floor(b.merit) - Math.floor(a.merit) || b.width - a.width)[0];
}
