// Times every feature through the command line, the library and the page, at a usual size and at ten times it.
// Usage: npx tsx bench/features.ts [WAY]... [WORKLOAD]...   Run `npm run build` first.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { aligned } from '../src/cli/output/layout.ts';
import { commandLine } from './features/command-line.ts';
import { library } from './features/library.ts';
import { page } from './features/page.ts';
import type { Suite, Timing } from './features/timing.ts';
import { writeWorkloads } from './features/workloads.ts';

const WAYS: Record<string, Record<string, Suite>> = { cli: commandLine, library, page };
const SCALES = [1, 10];
/** Ten times the input may take a little over ten times as long, since some work is a sort. */
const MOST_GROWTH = 13;
const LONGEST_FREEZE_SECONDS = 0.5;

/** Those that the arguments name; all, where they name none. */
function chosen<Value>(all: Record<string, Value>, choices = Object.keys(all)): [string, Value][] {
  const named = choices.filter((name) => process.argv.includes(name));
  return Object.entries(all).filter(([name]) => named.length === 0 || named.includes(name));
}

function cells([usual, tenfold]: Timing[]): string[] {
  const growth = tenfold.seconds / usual.seconds;
  const { peakMb, frozenSeconds = 0 } = tenfold;
  return [
    `${usual.seconds.toFixed(2)} s`,
    `${tenfold.seconds.toFixed(2)} s`,
    `${growth.toFixed(1)}×`,
    peakMb ? `${peakMb.toFixed(0)} MB` : frozenSeconds ? `frozen ${frozenSeconds.toFixed(2)} s` : '',
    growth > MOST_GROWTH || frozenSeconds > LONGEST_FREEZE_SECONDS ? 'MISSES' : '',
  ];
}

const timings = new Map<string, Timing[]>();
for (const scale of SCALES) {
  const folder = mkdtempSync(join(tmpdir(), 'tunebench-features-'));
  try {
    const workloads = await writeWorkloads(folder, scale);
    for (const [way, suites] of chosen(WAYS)) {
      for (const [workload, suite] of chosen(suites, Object.keys(page))) {
        await suite(workloads, (feature, timing) => {
          const name = `${way}, ${workload}: ${feature}`;
          timings.set(name, [...(timings.get(name) ?? []), timing]);
          console.error(`${name} at ${scale}×: ${timing.seconds.toFixed(2)} s`);
        });
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
console.log(
  `Targets: growth of ${MOST_GROWTH}× at most, and the page never frozen for over ${LONGEST_FREEZE_SECONDS} s.`,
);
const rows = Array.from(timings, ([name, each]) => [name, ...cells(each)]);
console.log(aligned([['', 'usual', 'tenfold', 'growth', 'at tenfold', ''], ...rows]).join('\n'));
