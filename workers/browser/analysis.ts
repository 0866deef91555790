import * as analysis from '../../src/jobs/score/analysis.ts';
import { expose } from '../../src/platform/browser/expose.ts';

export type AnalysisApi = typeof analysis;

expose({ ...analysis });
