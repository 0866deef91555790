/** A worker crashed, hung or was stopped before it answered. What it held in memory is gone. */
export class WorkerLostError extends Error {
  override readonly name = 'WorkerLostError';
}
