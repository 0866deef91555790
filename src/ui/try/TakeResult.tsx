import type { ReactElement } from 'react';
import { audioFaultOf } from '../../core/explain/audio-faults.ts';
import type { Thresholds } from '../../project/schema.ts';
import type { Take } from '../../state/try/try-it.ts';
import { PlayButton } from '../audio/PlayButton.tsx';
import { usePlayer } from '../audio/use-player.ts';
import { Waveform } from '../audio/Waveform.tsx';
import { Badge, Notice, Panel } from '../components/index.ts';
import { formatScore } from '../format.ts';
import { NBest } from '../utterances/Inspector.tsx';
import { CAUSE_TEXTS } from '../why/texts.ts';
import { DECISION_NAMES, useDecision } from './decision.ts';
import styles from './try.module.css';

/** Our confidence runs from 0 to 1. */
function Gauge({ thresholds, confidence }: { thresholds: Thresholds; confidence: number | null }): ReactElement {
  const [low, high] = [thresholds.low, thresholds.high].map((value) => Math.max(0, Math.min(1, value)));
  const percent = (value: number) => `${100 * value}%`;
  return (
    <div>
      <div className={styles.gauge} aria-hidden>
        <span data-zone="reject" style={{ width: percent(low) }} />
        <span data-zone="confirm" style={{ width: percent(high - low) }} />
        <span data-zone="accept" style={{ width: percent(1 - high) }} />
        {confidence !== null && <i style={{ left: percent(confidence) }} />}
      </div>
      <p className="muted small">
        Reject below {formatScore(thresholds.low)}.{' '}
        {thresholds.high === Infinity ? 'Never accept unconfirmed.' : `Accept from ${formatScore(thresholds.high)}.`}
      </p>
    </div>
  );
}

export function TakeResult({ take }: { take: Take }): ReactElement {
  const { hypothesis, meaning, confidence, decoy, words, nbest } = take.recognition;
  const { thresholds, zone } = useDecision(take);
  const player = usePlayer(take.clip);
  const fault = audioFaultOf(take.clip);
  return (
    <Panel title="Result" actions={<PlayButton player={player} />} scrolls>
      <dl className={styles.readout}>
        <div data-zone={zone}>
          <dt>Decision</dt>
          <dd>{zone ? DECISION_NAMES[zone] : '–'}</dd>
        </div>
        <div>
          <dt>Confidence</dt>
          <dd>{formatScore(confidence)}</dd>
        </div>
        <div>
          <dt>Meaning {decoy && <Badge>decoy</Badge>}</dt>
          <dd>{hypothesis ? meaning : 'no result'}</dd>
        </div>
      </dl>
      {thresholds && <Gauge thresholds={thresholds} confidence={confidence} />}
      <Waveform player={player} words={words} />
      {fault && <Notice tone="warning">{CAUSE_TEXTS[fault][1]}</Notice>}
      {nbest.length > 0 && <NBest entries={nbest} />}
    </Panel>
  );
}
