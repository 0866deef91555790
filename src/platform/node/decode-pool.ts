import { DecodePool, type DecodeRemote } from '../../jobs/decode/pool.ts';
import { diskFile } from './disk-file.ts';

/** A pool whose files are paths. One worker runs in this thread, which saves starting another. Stop it when done. */
export async function nodeDecodePool(workerCount: number): Promise<DecodePool<string>> {
  if (workerCount > 1) {
    const { nodeWorker } = await import('./worker.ts');
    return new DecodePool(Array.from({ length: workerCount }, () => nodeWorker<DecodeRemote<string>>('decode')));
  }
  const { DecodeService } = await import('../../jobs/decode/service.ts');
  const service = new DecodeService(diskFile);
  return new DecodePool([{ call: (task) => task(service, () => {}), stop() {} }]);
}
