import type { KeyboardEvent } from 'react';
import { isFocusByPointer } from '../focus.ts';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const buttonsIn = (parent: Element) => [...parent.querySelectorAll<HTMLElement>('button:enabled')];
const columnOf = (element: Element) => element.closest<HTMLTableCellElement>('th, td')!.cellIndex;

/** Makes a table's body, which may hold thousands of figures, one stop for Tab. The arrows move within it. */
export function moveAmongFigures(event: KeyboardEvent<HTMLTableSectionElement>): void {
  const figure = event.target as HTMLElement;
  const figures = buttonsIn(event.currentTarget);
  // The browser's own Tab then goes on from that end.
  if (event.key === 'Tab') figures.at(event.shiftKey ? 0 : -1)?.focus({ preventScroll: true });
  const step = STEPS[event.key];
  const isVertical = /Up|Down/.test(event.key);
  // After a click, up and down go through the utterances that it listed.
  if (!step || (isVertical && isFocusByPointer())) return;
  const line = isVertical
    ? figures.filter((other) => columnOf(other) === columnOf(figure))
    : buttonsIn(figure.closest('tr')!);
  line[line.indexOf(figure) + step]?.focus();
  event.preventDefault();
}
