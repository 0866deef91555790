import type { ReactNode } from 'react';
import { selectedContext, useProjectStore } from '../../state/project/store.ts';
import { retryScores, useScoreStore } from '../../state/tune/scores.ts';
import { Button, EmptyState, Notice, Progress } from '../components/index.ts';
import { Welcome } from './Welcome.tsx';

/** Shows a screen once there is a context for it to work on. */
export function WhenReady({ children }: { children: ReactNode }): ReactNode {
  const isLoading = useProjectStore(({ loading }) => loading);
  const hasContext = useProjectStore(({ project }) => selectedContext(project) !== undefined);
  const error = useScoreStore((state) => state.error);
  if (isLoading) {
    return (
      <EmptyState title="Opening the project">
        <Progress label="Opening the project" />
      </EmptyState>
    );
  }
  if (!hasContext) return <Welcome />;
  return (
    <>
      {error && (
        <Notice tone="error" action={<Button onClick={retryScores}>Try again</Button>}>
          The runs could not be counted. {error}
        </Notice>
      )}
      {children}
    </>
  );
}
