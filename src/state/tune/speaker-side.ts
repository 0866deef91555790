import { create } from 'zustand';
import type { SpeakerSide } from '../../core/metrics/speakers.ts';
import { selectedContext, useProjectStore } from '../project/store.ts';

/** Whose utterances the screens count. The locked test speakers are shown only on request, so this is never saved. */
export const useSpeakerSide = create<{ side: SpeakerSide }>(() => ({ side: 'tuning' }));

useProjectStore.subscribe((now, before) => {
  const isSameContext = selectedContext(now.project)?.id === selectedContext(before.project)?.id;
  if (!isSameContext) useSpeakerSide.setState({ side: 'tuning' });
});
