import { DecodeService } from '../../src/jobs/decode/service.ts';
import { diskFile } from '../../src/platform/node/disk-file.ts';
import { expose } from '../../src/platform/node/worker.ts';

expose(new DecodeService(diskFile));
