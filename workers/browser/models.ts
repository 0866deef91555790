import type { BatchTasks } from '../../src/core/training/batch-tasks.ts';
import { FitService } from '../../src/jobs/train/fit-service.ts';
import { expose } from '../../src/platform/browser/expose.ts';
import { browserWorker, WORKER_COUNT } from '../../src/platform/browser/worker.ts';
import batchesUrl from './batches.ts?worker&url';

expose(new FitService(Array.from({ length: WORKER_COUNT }, () => browserWorker<BatchTasks>(batchesUrl))));
