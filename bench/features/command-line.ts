import { join } from 'node:path';
import { runProcess } from '../support/process.ts';
import type { Suite } from './timing.ts';
import type { Workloads } from './workloads.ts';

const CLI = [process.execPath, 'dist/node/cli/tunebench.cjs'];

function suiteOf(commands: (workloads: Workloads, out: (name: string) => string) => Record<string, string[]>): Suite {
  return async (workloads, record) => {
    for (const [feature, args] of Object.entries(commands(workloads, (name) => join(workloads.scratch, name)))) {
      // `parse` exits with 1, since half of its sentences are not covered.
      const options = args[0] === 'parse' ? { inputPath: workloads.listed.sentences, status: 1 } : {};
      record(feature, runProcess([...CLI, ...args], options));
    }
  };
}

export const commandLine = {
  spoken: suiteOf(({ spoken: { set, grammar } }, out) => ({
    decode: ['decode', set, '--grammar', grammar, '--out', out('run.jsonl')],
    score: ['score', set, out('run.jsonl')],
    report: ['report', set, out('run.jsonl'), '--with-audio', '--out', out('report.html')],
    calibrate: ['calibrate', set, out('run.jsonl'), '--out', out('calibration.json')],
  })),
  fitted: suiteOf(({ spoken: { set, grammar } }, out) => ({
    improve: ['improve', set, '--grammar', grammar],
    adapt: ['adapt', set, '--out', out('adapted')],
    train: ['train', set, '--out', out('trained')],
  })),
  logged: suiteOf(({ logged: { set, runs } }, out) => ({
    'score one run': ['score', set, runs[0]],
    'score two runs': ['score', set, ...runs],
    report: ['report', set, ...runs, '--out', out('report.html')],
    calibrate: ['calibrate', set, runs[0], '--out', out('calibration.json')],
  })),
  listed: suiteOf(({ listed: { grammar }, spoken }, out) => ({
    parse: ['parse', '--grammar', grammar],
    'decode 30 utterances': ['decode', spoken.sample, '--grammar', grammar, '--out', out('run.jsonl')],
  })),
};
