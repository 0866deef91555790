import { UndecodedExplainer } from '../../src/jobs/explain/undecoded.ts';
import { expose } from '../../src/platform/browser/expose.ts';

expose(new UndecodedExplainer());
