import { BATCH_TASKS } from '../../src/core/training/batch-tasks.ts';
import { expose } from '../../src/platform/node/worker.ts';

expose(BATCH_TASKS);
