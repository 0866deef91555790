// Fits the default confidence on the corpus, writes its weights, and prints how it does on speakers and on questions
// that it was not fitted on: TUNEBENCH_DATA=… npm run fit-confidence
import { writeFileSync } from 'node:fs';
import { columnsOf, CONTEXTS, loadContext, SMALL_CONTEXTS } from '../../bench/support/corpus.ts';
import { logOddsOf, probabilityOf, standardise, type Classifier } from '../../src/core/confidence/classifier.ts';
import { fitClassifier } from '../../src/core/confidence/fit.ts';
import { reliabilityOf } from '../../src/core/confidence/reliability.ts';
import { compareRuns } from '../../src/core/metrics/compare.ts';
import { FA_OVER_ALL } from '../../src/core/metrics/counts.ts';
import { judgeRun } from '../../src/core/metrics/judge.ts';
import { speakerGroups } from '../../src/core/metrics/speakers.ts';
import type { Recogniser } from '../../src/core/recogniser/recogniser.ts';
import { loadModel, loadRecogniser } from '../../src/jobs/decode/load-recogniser.ts';
import { modelFiles } from '../../src/platform/node/model-folder.ts';
import { trialsOf, type Trial } from './trials.ts';

const WEIGHTS_FILE = 'src/core/confidence/default-weights.json';
const CREDIT =
  'Fitted on the AN4 census database (Carnegie Mellon University), the Free Spoken Digit Dataset (Zohar Jackson and ' +
  'contributors, CC BY-SA 4.0) and Speech Commands 0.02 (Pete Warden, Google, CC BY 4.0), with model-labelled meanings.';
// Length is left to Calibrate: what it says about a result differs from one question to the next.
const UTTERANCE_INPUTS = [
  'worstStretch',
  'worstWordPosterior',
  'margin',
  'noise',
  'briefStates',
  'briefPhones',
  'overSilence',
  'lengthSpread',
];
const WORD_INPUTS = ['posterior', 'ratio', 'briefStates', 'worstStretch', 'margin', 'noise'];
const SPEAKER_FOLDS = 5;

/** All the trials decide how the features weigh; the clean ones alone then turn that into a probability. */
function fit(trials: Trial[], level: 'utterance' | 'words', names: string[]): Classifier {
  const { inputs, weights } = fitClassifier(
    trials.flatMap((trial) => trial[level]),
    names,
    { decay: 5 },
  );
  const clean = trials
    .flatMap((trial) => (trial.form === 'clean' ? trial[level] : []))
    .map(({ features, isRight }) => ({
      isRight,
      features: { odds: logOddsOf(weights, standardise(inputs, features)) },
    }));
  const {
    inputs: [odds],
    weights: [bias, slope],
  } = fitClassifier(clean, ['odds']);
  const scale = slope / odds.deviation;
  return { inputs, weights: weights.map((weight, index) => scale * weight + (index ? 0 : bias - scale * odds.mean)) };
}

const model = await loadModel(modelFiles().files);
const contexts = await Promise.all(CONTEXTS.map(loadContext));
const recognisers = new Map<string, Recogniser>();
for (const { name, spec } of contexts) recognisers.set(name, (await loadRecogniser(model, spec)).recogniser);
const trials = contexts.flatMap((context) => trialsOf(context, recognisers));
const cleanTrials = trials.filter(({ form }) => form === 'clean');

const percent = (rate: number): string => (100 * rate).toFixed(1);

/** Each group is judged by a classifier that was fitted without any trial that touches it. */
function report(title: string, groupsOf: (trial: Trial) => unknown[]): void {
  const classifiers = new Map<unknown, Classifier>();
  for (const group of new Set(cleanTrials.map((trial) => groupsOf(trial)[0]))) {
    const others = trials.filter((trial) => !groupsOf(trial).includes(group));
    classifiers.set(group, fit(others, 'utterance', UTTERANCE_INPUTS));
  }
  const heldOut = (trial: Trial): number =>
    probabilityOf(classifiers.get(groupsOf(trial)[0])!, trial.utterance[0].features);

  console.log(`\n${title}: CA in %, ours / peer's (95% interval of the gain), at FA ≤ 1% and at FA ≤ 2%`);
  const means = [0, 0];
  for (const { name, set, peer } of contexts) {
    const results = cleanTrials
      .filter((trial) => trial.contexts[0] === name)
      .map((trial) => ({ ...trial.recognition, confidence: trial.utterance.length ? heldOut(trial) : null }));
    const runs = [judgeRun(set, peer), judgeRun(set, columnsOf(set.ids, results))] as const;
    const cells = [0.01, 0.02].map((fa, index) => {
      const { baseline, candidate, interval } = compareRuns(...runs, {
        fa,
        basis: FA_OVER_ALL,
        speakers: speakerGroups(set),
      });
      if (SMALL_CONTEXTS.includes(name)) means[index] += candidate.ca / SMALL_CONTEXTS.length;
      const range = `(${percent(interval.lower)} to ${percent(interval.upper)})`;
      return `${percent(candidate.ca)} / ${percent(baseline.ca)} ${range}`.padEnd(32);
    });
    console.log(name.padEnd(10), ...cells);
  }
  const predictions = cleanTrials.flatMap((trial) =>
    trial.utterance.map(({ isRight }) => ({ isRight, probability: heldOut(trial) })),
  );
  const { error } = reliabilityOf(
    predictions.map(({ probability }) => probability),
    (index) => predictions[index].isRight,
  )!;
  console.log(`mean but name: ${means.map(percent).join(' and ')} (targets 72 and 80)`);
  console.log(`expected calibration error: ${error.toFixed(3)} (target 0.05)`);
}

const speakers = [...new Set(trials.map(({ speaker }) => speaker))];
report('Speakers left out', ({ speaker }) => [speakers.indexOf(speaker) % SPEAKER_FOLDS]);
report('Context left out', (trial) => trial.contexts);

const fitted = {
  credit: CREDIT,
  utterance: fit(trials, 'utterance', UTTERANCE_INPUTS),
  word: fit(trials, 'words', WORD_INPUTS),
};
const shortened = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(5)) : value;
writeFileSync(WEIGHTS_FILE, `${JSON.stringify(fitted, shortened, 2)}\n`);
console.log(`\nWrote ${WEIGHTS_FILE}, from ${trials.length} trials.`);
