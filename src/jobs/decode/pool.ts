import type { AudioLocation } from '../../core/set.ts';
import type { DecodeService } from './service.ts';
import type { DecodeSpec } from '../../project/schema.ts';
import type { ModelChoice } from './setup.ts';

// `File` is whatever names a file on the way to a worker: a path in Node, a StoredFile in the page.

export interface DecodeItem<File> {
  id: string;
  file: File;
  location: AudioLocation;
  /** The same for the same sound: workers keep acoustic work under it. See `audioKeyOf`. */
  audioKey: string;
}

export interface DecodeJob<File> {
  model: ModelChoice<File>;
  spec: DecodeSpec;
  items: DecodeItem<File>[];
}

export type DecodeRemote<File> = Pick<DecodeService<File>, keyof DecodeService<File>>;

export interface DecodeWorker<File> {
  /** Rejects with a `WorkerLostError` where the worker dies or hangs; the next call reaches a new one. */
  call<Result>(
    task: (remote: DecodeRemote<File>, alive: () => void) => Promise<Result>,
    options?: { watchdogMs?: number },
  ): Promise<Result>;
  stop(): void;
}

export function audioKeyOf(fileKey: string, { startSeconds, endSeconds, channel }: AudioLocation): string {
  return [startSeconds, endSeconds, channel, fileKey].join('|');
}

/** Workers that live on between jobs, and which of them has heard which utterance. */
export class DecodePool<File> {
  readonly workers: DecodeWorker<File>[];
  /** From an audio key to an index into `workers`. */
  readonly homes = new Map<string, number>();
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(workers: DecodeWorker<File>[]) {
    this.workers = workers;
  }

  /** A worker is prepared for one job at a time, so jobs take turns. */
  takeTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(job);
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }

  stop(): void {
    for (const worker of this.workers) worker.stop();
    this.homes.clear();
  }
}
