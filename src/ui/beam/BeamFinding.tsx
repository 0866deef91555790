import type { ReactElement } from 'react';
import { type BeamPoint, narrowestSafe } from '../../core/explain/beam-sweep.ts';
import { Button } from '../components/index.ts';
import { formatCount, formatPercent, plural } from '../format.ts';

interface BeamFindingProps {
  points: BeamPoint[];
  ownBeam: number;
  /** How many answers were swept, where that is not all of them. */
  sampleSize?: number;
  onDecode(beam: number): void;
}

function gainSentence(safe: BeamPoint, own: BeamPoint): string {
  if (safe === own) return 'This run has it already.';
  const wonBack = own.lost.length > 0 ? `, and wins back ${plural(own.lost.length, 'answer')}` : '';
  return `It does ${formatPercent(safe.work / own.work, 0)} of this run’s search work${wonBack}.`;
}

export function BeamFinding({ points, ownBeam, sampleSize, onDecode }: BeamFindingProps): ReactElement {
  const safe = narrowestSafe(points);
  const own = points.find(({ beam }) => beam === ownBeam)!;
  const errorsLeft = points.at(-1)!.searchErrors.length;
  return (
    <>
      <p role="status">
        <strong>Beam {safe.beam}</strong> is the narrowest that loses nothing
        {sampleSize !== undefined && ` on these ${formatCount(sampleSize)}`}.
        <span className="muted">
          {gainSentence(safe, own)} {errorsLeft > 0 && `Even the widest has ${plural(errorsLeft, 'search error')}.`}
        </span>
      </p>
      {safe !== own && (
        <Button variant="primary" onClick={() => onDecode(safe.beam)}>
          Decode with beam {safe.beam}
        </Button>
      )}
    </>
  );
}
