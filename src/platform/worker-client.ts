// Calls into a Comlink worker that starts when first needed, and is replaced after an abort, a hang or a crash.
import { wrap, type Endpoint, type Remote } from 'comlink';
import { WorkerLostError } from '../jobs/decode/worker-lost.ts';
import './worker-errors.ts';

export interface CallOptions {
  /** Aborting ends the worker; the call rejects with the signal's reason. */
  signal?: AbortSignal;
  /** A call that goes this long without finishing, or calling `alive`, ends the worker. */
  watchdogMs?: number;
}

export interface Thread {
  endpoint: Endpoint;
  terminate(): void;
}

export type StartThread = (onCrash: (reason: string) => void) => Thread;

interface Running<Api> {
  remote: Remote<Api>;
  thread: Thread;
  rejections: Set<(error: unknown) => void>;
}

export class WorkerClient<Api> {
  private readonly startThread: StartThread;
  private running?: Running<Api>;

  constructor(startThread: StartThread) {
    this.startThread = startThread;
  }

  /** Other calls in flight when the worker ends reject with a `WorkerLostError`. */
  call<Result>(
    task: (remote: Remote<Api>, alive: () => void) => Promise<Result>,
    { signal, watchdogMs }: CallOptions = {},
  ): Promise<Result> {
    if (signal?.aborted) return Promise.reject(signal.reason);
    const running = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const release = () => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        running.rejections.delete(fail);
      };
      const fail = (error: unknown) => {
        release();
        reject(error);
      };
      const abort = () => {
        fail(signal?.reason);
        this.end(running, 'The work was stopped.');
      };
      const alive = () => {
        clearTimeout(timer);
        if (watchdogMs === undefined || !running.rejections.has(fail)) return;
        const reason = `The work was stopped after ${Math.round(watchdogMs / 1000)} s without progress.`;
        timer = setTimeout(() => this.end(running, reason), watchdogMs);
      };
      running.rejections.add(fail);
      signal?.addEventListener('abort', abort);
      alive();
      task(running.remote, alive).then((result) => {
        release();
        resolve(result);
      }, fail);
    });
  }

  /** Ends the worker and frees its memory. The next call starts another. */
  stop(): void {
    if (this.running) this.end(this.running, 'The work was stopped.');
  }

  private start(): Running<Api> {
    const thread = this.startThread((reason) => this.end(running, `A worker stopped: ${reason}`));
    const running: Running<Api> = { remote: wrap<Api>(thread.endpoint), thread, rejections: new Set() };
    return running;
  }

  private end(running: Running<Api>, reason: string): void {
    if (this.running === running) this.running = undefined;
    running.thread.terminate();
    for (const reject of running.rejections) reject(new WorkerLostError(reason));
  }
}
