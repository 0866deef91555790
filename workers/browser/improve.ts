import { improve } from '../../src/jobs/improve/improve.ts';
import { expose } from '../../src/platform/browser/expose.ts';

const api = { improve };

export type ImproveApi = typeof api;

expose(api);
