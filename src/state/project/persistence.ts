// Without persistent storage, a browser that runs short of disk may clear the projects.
import { create } from 'zustand';
import { useProjectStore } from './store.ts';

export const usePersistence = create<{ answer: 'unasked' | 'granted' | 'declined' }>(() => ({ answer: 'unasked' }));

export async function askForPersistence(): Promise<void> {
  const granted = await navigator.storage?.persist().catch(() => false);
  usePersistence.setState({ answer: granted ? 'granted' : 'declined' });
}

/** Firefox puts the question to the user, so it waits until they have done something in a project with data. */
export function askForPersistenceOnceUsed(): void {
  const stop = useProjectStore.subscribe(({ project }) => {
    if (project.contexts.length === 0 || navigator.userActivation?.hasBeenActive === false) return;
    stop();
    void askForPersistence();
  });
}
