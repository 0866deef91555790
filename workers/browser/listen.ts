import { Listener } from '../../src/jobs/decode/listener.ts';
import { expose } from '../../src/platform/browser/expose.ts';

expose(new Listener());
