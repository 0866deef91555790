import { type ReactElement, useState } from 'react';
import { useProjectStore } from '../../state/project/store.ts';
import { Checkbox, SaveDialog } from '../components/index.ts';

interface ReportDialogProps {
  onSave: (disclosure: { words: boolean; audio: boolean }) => void;
  onClose: () => void;
}

export function ReportDialog({ onSave, onClose }: ReportDialogProps): ReactElement {
  const [words, setWords] = useState(false);
  const [audio, setAudio] = useState(false);
  const hasAudio = useProjectStore(({ project }) => project.audio.size > 0);
  return (
    <SaveDialog title="Report" onClose={onClose} onSave={() => onSave({ words, audio })}>
      <p>
        One HTML file with the curves, thresholds, comparison and top errors. It holds nothing that callers said unless
        you add it here.
      </p>
      <div>
        <Checkbox label="Include callers’ words and meanings for the top errors" checked={words} onChange={setWords} />
        <Checkbox
          label="Include callers’ audio for the top errors"
          checked={audio}
          disabled={!hasAudio}
          onChange={setAudio}
        />
      </div>
    </SaveDialog>
  );
}
