import { calibrateService } from '../../src/jobs/calibrate/service.ts';
import { expose } from '../../src/platform/browser/expose.ts';

expose(calibrateService);
