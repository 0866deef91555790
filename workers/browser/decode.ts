import { DecodeService } from '../../src/jobs/decode/service.ts';
import { expose } from '../../src/platform/browser/expose.ts';
import { openStoredFile } from '../../src/project/stored-file.ts';

expose(new DecodeService(openStoredFile, ({ key }) => key));
