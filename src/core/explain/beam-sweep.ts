// Sums up the same utterances decoded at several beams.

const LADDER_NATS = [20, 30, 45, 60, 80, 100, 130, 170, 220, 300, 400];

/** Narrowest first. The run's own is among them, and is never the widest. */
export function beamsAround(ownBeam: number, widestAllowed: number): number[] {
  const wider = ownBeam >= LADDER_NATS.at(-1)! ? [Math.min(2 * ownBeam, widestAllowed)] : [];
  return [...new Set([...LADDER_NATS, ownBeam, ...wider])].sort((a, b) => a - b);
}

/** At most `size` rows, spread evenly, since sets tend to be in order of speaker or date. */
export function evenSample(rows: Uint32Array, size: number): Uint32Array {
  if (rows.length <= size) return rows;
  return new Uint32Array(size).map((_, index) => rows[Math.floor((index * rows.length) / size)]);
}

/** One valid utterance. `outcomes` has an entry for each beam, and none where it could not be decoded. */
export interface BeamTrial {
  id: string;
  frameCount: number;
  outcomes: { isCorrect: boolean; isSearchError: boolean; work: number }[];
}

export interface BeamPoint {
  beam: number;
  accuracy: number;
  /** The mean number of phones alive in a frame. */
  work: number;
  searchErrors: string[];
  /** Ids that are right at the widest beam, and wrong at this one. */
  lost: string[];
}

export function beamPoints(beams: number[], trials: readonly BeamTrial[]): BeamPoint[] {
  const decoded = trials.filter(({ outcomes }) => outcomes.length > 0);
  const frameCount = decoded.reduce((sum, trial) => sum + trial.frameCount, 0);
  const idsWhere = (test: (outcomes: BeamTrial['outcomes']) => boolean) =>
    decoded.filter(({ outcomes }) => test(outcomes)).map(({ id }) => id);
  return beams.map((beam, index) => ({
    beam,
    accuracy: idsWhere((outcomes) => outcomes[index].isCorrect).length / trials.length,
    work: decoded.reduce((sum, { outcomes }) => sum + outcomes[index].work, 0) / frameCount,
    searchErrors: idsWhere((outcomes) => outcomes[index].isSearchError),
    lost: idsWhere((outcomes) => outcomes.at(-1)!.isCorrect && !outcomes[index].isCorrect),
  }));
}

/** Every wider beam loses nothing too, so that one lucky point is not chosen. A gain never pays for a loss. */
export function narrowestSafe(points: readonly BeamPoint[]): BeamPoint {
  return points[points.findLastIndex(({ lost }) => lost.length > 0) + 1];
}
