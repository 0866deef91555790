import type { Workloads } from './workloads.ts';

export interface Timing {
  seconds: number;
  /** A process's peak memory. */
  peakMb?: number;
  /** The longest that the page did not answer. */
  frozenSeconds?: number;
}

export type Recorder = (feature: string, timing: Timing) => void;

/** Times some features through one of the ways in. */
export type Suite = (workloads: Workloads, record: Recorder) => Promise<void>;
