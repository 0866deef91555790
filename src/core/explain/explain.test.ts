import { expect, it } from 'vitest';
import { beamPoints, beamsAround, type BeamTrial, evenSample, narrowestSafe } from './beam-sweep.ts';
import { CAUSES_BY_CLASS } from './causes.ts';
import { SPECTROGRAM_ROWS, spectrogramOf } from './spectrogram.ts';

/** One letter per beam: right, search error or model error. */
function trialOf(letters: string): BeamTrial {
  const outcomes = [...letters].map((letter, index) => ({
    isCorrect: letter === 'r',
    isSearchError: letter === 's',
    work: 100 * (index + 1),
  }));
  return { id: letters, frameCount: outcomes.length ? 50 : 0, outcomes };
}

const pointsOf = (...trials: string[]) => beamPoints([10, 20, 30, 40], trials.map(trialOf));

it('puts each cause in one class', () => {
  const causes = Object.values(CAUSES_BY_CLASS).flat();
  expect(new Set(causes).size).toBe(causes.length);
});

it('counts an utterance that cannot be decoded as wrong at every beam', () => {
  expect(pointsOf('srrr', 'smmm', 'rrrr', '')[0]).toEqual({
    beam: 10,
    accuracy: 1 / 4,
    work: 2,
    searchErrors: ['srrr', 'smmm'],
    lost: ['srrr'],
  });
});

it.each([
  ['nothing is ever lost', ['rrrr', 'smmm'], 10],
  ['a narrow beam is lucky', ['rsrr'], 30],
  ['a gain would hide a loss', ['ssrr', 'rrmm'], 30],
  ['only the widest is enough', ['sssr'], 40],
])('finds the narrowest safe beam where %s', (_, trials, beam) => {
  expect(narrowestSafe(pointsOf(...trials)).beam).toBe(beam);
});

it('sweeps the run’s own beam, and a wider one', () => {
  expect(beamsAround(77, 1000)).toContain(77);
  expect(beamsAround(400, 1000).slice(-2)).toEqual([400, 800]);
});

it('samples a large set from end to end, and takes a small one whole', () => {
  const rows = Uint32Array.of(1, 2, 3, 5, 8, 13);
  expect([[...evenSample(rows, 3)], evenSample(rows, 7)]).toEqual([[1, 3, 8], rows]);
});

it.each([8000, 44_100])('draws a tone at its frequency and time, from %i Hz', (sampleRateHz) => {
  const tone = (at: number) => 9000 * Math.sin((2 * Math.PI * 1000 * at) / sampleRateHz);
  const samples = new Float32Array(sampleRateHz).map((_, at) => (at < sampleRateHz / 2 ? 0 : tone(at)));
  const picture = spectrogramOf({ samples, sampleRateHz }, 2);
  const [before, during] = [0, 1].map((column) => picture.filter((_, at) => at % 2 === column));
  expect(Math.max(...before)).toBe(0);
  expect(during.indexOf(255)).toBe((SPECTROGRAM_ROWS * 3) / 4 - 1);
});
