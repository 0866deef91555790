export * from '../core/format.ts';

/** For a number that is only read. One that may be copied, such as a threshold, keeps its hyphen. */
export function withMinusSign(number: string): string {
  return number.replace('-', '−');
}
