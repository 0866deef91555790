import type { AudioClip } from '../audio/clip.ts';
import { assess, type Assessment } from '../confidence/assess.ts';
import { GARBAGE_TOKEN, type WordGraph } from '../grammar/word-graph.ts';
import type { Language } from '../grammar/language.ts';
import { noResult, type Recognition } from '../results.ts';
import { STEPS_PER_NAT } from '../search/acoustics.ts';
import type { Network } from '../search/network.ts';
import type { Path } from '../search/path.ts';
import { restrictToSentence } from '../search/restrict.ts';
import type { Pruning } from '../search/viterbi.ts';
import type { Settings } from '../settings.ts';
import type { Engine, Pronunciations } from './engine.ts';
import { holdsAnySound, type Hearing } from './hearing.ts';
import { MEANINGS_SOUGHT, rankMeanings, type Candidate } from './meanings.ts';
import type { Pass } from './pass.ts';

export interface RecogniserParts {
  engine: Engine;
  language: Language;
  pronunciations: Pronunciations;
  settings: Settings;
  /** Gives a result's confidence in place of the default. */
  calibrate?: (recognition: Recognition) => number | null;
}

export interface Outcome {
  recognition: Recognition;
  /** The winner's alignment. */
  path: Path | null;
  assessment: Assessment | null;
  /** How many times a phone was advanced by a frame. */
  work: number;
}

interface Winner {
  /** Best first. */
  candidates: Candidate[];
  margin: number;
  path: Path;
  /** The one that holds the path's scores. */
  pass: Pass;
}

const nothing = (work: number): Outcome => ({ recognition: noResult(), path: null, assessment: null, work });
const textOf = (words: string[]): string => words.filter((word) => word !== GARBAGE_TOKEN).join(' ') || GARBAGE_TOKEN;
const natsOf = (steps: number): number => Math.round((steps / STEPS_PER_NAT) * 100) / 100;

/** Recognises utterances with one model, one language and one choice of settings. */
export class Recogniser {
  readonly parts: RecogniserParts;
  readonly graph: WordGraph;
  readonly network: Network;

  constructor(parts: RecogniserParts) {
    this.parts = parts;
    this.graph = parts.language.wordGraph();
    this.network = parts.engine.compile(this.graph, parts.pronunciations, parts.settings);
  }

  recognise(clip: AudioClip): Recognition {
    return this.search(this.parts.engine.ear.hear(clip)).recognition;
  }

  search(hearing: Hearing): Outcome {
    const { engine, settings, calibrate } = this.parts;
    if (!holdsAnySound(hearing)) return nothing(0);
    const pass = engine.passFor(this.network);
    pass.run(hearing, settings);
    const { winner, work } = this.conclude(hearing, pass, settings, Math.max(settings.nbest, MEANINGS_SOUGHT));
    if (!winner) return nothing(work);
    const { path, margin } = winner;
    const assessment = assess({ path, fit: winner.pass.fit(path), margin, silence: engine.inventory.silence });
    const recognition = this.describe(winner.candidates.slice(0, settings.nbest), path, assessment);
    if (calibrate) recognition.confidence = calibrate(recognition);
    return { recognition, path, assessment, work };
  }

  /** Gives what `search` would answer at any beam, less the confidence and the rivals. The frames are scored once. */
  answersAtBeams(hearing: Hearing): (beam: number) => Outcome {
    const pass = this.parts.engine.passFor(this.network);
    let isScored = false;
    return (beam) => {
      if (!holdsAnySound(hearing)) return nothing(0);
      const pruning = { ...this.parts.settings, beam };
      if (isScored) pass.search.repeat(pruning);
      else pass.run(hearing, pruning);
      isScored = true;
      const { winner, work } = this.conclude(hearing, pass, pruning, 1);
      if (!winner) return nothing(work);
      const { words, meaning, decoy } = winner.candidates[0];
      const recognition = { ...noResult(), hypothesis: textOf(words), meaning, ...(decoy && { decoy }) };
      return { recognition, path: winner.path, assessment: null, work };
    };
  }

  /** The best alignment of one sentence, scored as the search would score it. Null where the grammar lacks it. */
  align(
    hearing: Hearing,
    wordCount: number,
    isSaid: (word: string, position: number) => boolean,
  ): { path: Path | null; pass: Pass } | null {
    const { engine, pronunciations, settings } = this.parts;
    const sentence = restrictToSentence(this.graph, wordCount, isSaid);
    return sentence && engine.align(engine.compile(sentence, pronunciations, settings), hearing);
  }

  /** From a pass that has searched the utterance to its best sentence that the tags allow. */
  private conclude(hearing: Hearing, pass: Pass, pruning: Pruning, sought: number): { winner?: Winner; work: number } {
    let work = pass.search.nodeSteps;
    let path = pass.search.bestPath();
    if (!path) {
      // A word after the answer can draw every path in the beam into a longer sentence, which then never ends.
      pass.search.repeat({ ...pruning, beam: 2 * pruning.beam });
      work += pass.search.nodeSteps;
      path = pass.search.bestPath();
    }
    if (!path) return { work };
    const ranked = rankMeanings(pass.search, path, this.parts.language, sought, pruning.beam);
    const words = ranked.candidates.at(0)?.words ?? [];
    if (words.length === 0) return { work };
    if (words.join(' ') === path.words.map(({ word }) => word).join(' '))
      return { winner: { ...ranked, path, pass }, work };
    const aligned = this.align(hearing, words.length, (word, position) => word === words[position])!;
    return { winner: { ...ranked, path: aligned.path!, pass: aligned.pass }, work };
  }

  private describe(candidates: Candidate[], path: Path, assessment: Assessment): Recognition {
    const { engine } = this.parts;
    const { words, meaning, grammar, decoy } = candidates[0];
    const { confidence, features } = assessment;
    return {
      hypothesis: textOf(words),
      meaning,
      confidence,
      words: path.words.flatMap((span, index) =>
        engine.timedWords([span]).map((word) => ({ ...word, confidence: assessment.words[index].confidence })),
      ),
      nbest: candidates.map((entry) => ({
        hypothesis: textOf(entry.words),
        meaning: entry.meaning,
        score: natsOf(entry.score),
      })),
      ...(grammar === undefined ? {} : { grammar }),
      ...(decoy ? { decoy } : {}),
      features,
    };
  }
}
