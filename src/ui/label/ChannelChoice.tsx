import { useState, type ReactElement } from 'react';
import type { Context } from '../../project/schema.ts';
import { calibratedDecodes, chooseChannel, decodedRuns } from '../../state/decode/audio-channel.ts';
import { ConfirmDialog, Select } from '../components/index.ts';
import { plural } from '../format.ts';

const OPTIONS = [
  { value: '', label: 'Loudest channel' },
  { value: '0', label: 'Left channel' },
  { value: '1', label: 'Right channel' },
];

export function ChannelChoice({ context }: { context: Context }): ReactElement {
  const [asked, setAsked] = useState<string>();
  const runCount = decodedRuns(context).length;
  const calibratedCount = calibratedDecodes(context).length;
  const choose = (value: string): void => chooseChannel(context, value === '' ? null : Number(value));
  return (
    <>
      <Select
        aria-label="Channel"
        title="The side of a stereo recording that is played and decoded"
        value={String(context.tuning.audioChannel ?? '')}
        options={OPTIONS}
        onChange={runCount + calibratedCount > 0 ? setAsked : choose}
      />
      {asked !== undefined && (
        <ConfirmDialog
          title="Change the channel?"
          action={runCount > 0 ? 'Change and decode' : 'Change'}
          onConfirm={() => choose(asked)}
          onClose={() => setAsked(undefined)}
        >
          {runCount > 0 &&
            `${plural(runCount, 'run')} will be decoded again, so that the results belong to the sound that is played.`}
          {calibratedCount > 0 &&
            ` ${plural(calibratedCount, 'calibrated run')} will be deleted; refit under Calibrate.`}
        </ConfirmDialog>
      )}
    </>
  );
}
