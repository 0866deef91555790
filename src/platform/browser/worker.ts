import { WorkerClient } from '../worker-client.ts';

/** Each worker holds a model, so more than this costs more memory than it saves time. */
const MAX_WORKERS = 8;
// Tests load the stores in Node 20, which has no `navigator`.
const cores = globalThis.navigator?.hardwareConcurrency || 2;

/** How many workers share a long job. Where there are cores to spare, one is left to the page. */
export const WORKER_COUNT = Math.min(cores > 2 ? cores - 1 : cores, MAX_WORKERS);

/**
 * A client for the worker at `url`, which comes from `import url from '…/workers/browser/NAME.ts?worker&url'`.
 *
 * A worker loaded straight from its address would escape the page's content security policy. One started from a
 * blob inherits it, so each starts as a one-line blob that imports the real script.
 */
export function browserWorker<Api>(url: string): WorkerClient<Api> {
  let bootUrl: string | undefined;
  return new WorkerClient<Api>((onCrash) => {
    const boot = `import ${JSON.stringify(new URL(url, import.meta.url).href)};`;
    bootUrl ??= URL.createObjectURL(new Blob([boot], { type: 'text/javascript' }));
    const worker = new Worker(bootUrl, { type: 'module' });
    worker.addEventListener('error', (event) => onCrash(event.message ?? 'its script could not be loaded.'));
    return { endpoint: worker, terminate: () => worker.terminate() };
  });
}
