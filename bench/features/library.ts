import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import type * as Library from '../../src/library/index.ts';
import type * as NodeLibrary from '../../src/library/node.ts';
import type { Recorder, Suite } from './timing.ts';
import { SAMPLE_UTTERANCES } from './workloads.ts';

const PUSH_SECONDS = 0.02;

/** The built library, as a user's program imports it. */
async function load(): Promise<typeof Library & typeof NodeLibrary> {
  const [main, node] = await Promise.all(['tunebench', 'tunebench/node'].map((name) => import(name)));
  return { ...main, ...node };
}

function stopwatch(record: Recorder) {
  return async <Result>(feature: string, work: () => Result | Promise<Result>): Promise<Result> => {
    const startMs = performance.now();
    const result = await work();
    record(feature, { seconds: (performance.now() - startMs) / 1000 });
    return result;
  };
}

const spoken: Suite = async ({ spoken: { grammar, audio } }, record) => {
  const [{ createRecogniser, readAudio, readModelFolder }, time] = [await load(), stopwatch(record)];
  const recogniser = await time('load the model and grammar', async () =>
    createRecogniser({ model: await readModelFolder(), grammar: readFileSync(grammar, 'utf8') }),
  );
  const clips = await time('readAudio', () => Promise.all(audio.map((path) => readAudio(readFileSync(path)))));
  await time('recognise', () => clips.forEach((clip) => recogniser.recognise(clip)));
  await time('listen, 20 ms at a time', () => {
    for (const { samples, sampleRateHz } of clips) {
      const [listener, step] = [recogniser.listen(sampleRateHz), PUSH_SECONDS * sampleRateHz];
      for (let start = 0; start < samples.length; start += step) listener.push(samples.subarray(start, start + step));
      listener.finish();
    }
  });
};

const logged: Suite = async ({ logged: { set, runs } }, record) => {
  const [{ decide, score }, time] = [await load(), stopwatch(record)];
  const table = Papa.parse<Record<string, string>>(readFileSync(set, 'utf8').trim(), { header: true }).data;
  const labels = table.map(({ id, transcription, meaning, valid }) => ({
    id,
    transcription,
    meaning,
    valid: valid === 'yes',
  }));
  const results = readFileSync(runs[0], 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const scored = await time('score', () => score(labels, results));
  const { low, high } = await time('curve and recommend', () => scored.curve() && scored.recommend());
  const meanings = results.slice(0, 20).map(({ meaning }) => ({ meaning, low, high: null }));
  await time('decide, with 20 meanings’ own', () =>
    results.forEach((result) => decide(result, { low, high, meanings })),
  );
};

const listed: Suite = async ({ listed: { grammar }, spoken: { audio } }, record) => {
  const [{ createRecogniser, readAudio, readModelFolder }, time] = [await load(), stopwatch(record)];
  const model = await readModelFolder();
  const recogniser = await time('createRecogniser', () =>
    createRecogniser({ model, grammar: readFileSync(grammar, 'utf8') }),
  );
  await time(`recognise ${SAMPLE_UTTERANCES} utterances`, async () => {
    for (const path of audio.slice(0, SAMPLE_UTTERANCES)) recogniser.recognise(await readAudio(readFileSync(path)));
  });
};

export const library = { spoken, logged, listed };
