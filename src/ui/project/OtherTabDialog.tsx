import { useState, type ReactElement } from 'react';
import type { Project } from '../../project/schema.ts';
import { useSaveState } from '../../state/project/autosave.ts';
import { useProjectStore } from '../../state/project/store.ts';
import { addProject, openProject, useProjects } from '../../state/project/projects.ts';
import { Button, Dialog, Menu, Notice } from '../components/index.ts';
import { showProjectDialog } from './project-dialog.ts';

export function OtherTabDialog({ project }: { project: Pick<Project, 'id' | 'name'> }): ReactElement {
  const others = useProjects((state) => state.stored).filter(({ id }) => id !== project.id);
  const hasNoProject = useProjectStore((state) => state.loading);
  const wasOpenHere = useProjectStore((state) => state.project.id === project.id);
  const unsaved = useSaveState(({ status }) => status !== 'saved') && wasOpenHere;
  // With no project to go back to, edits would have nowhere to be saved, so the dialog comes straight back.
  const [showings, setShowings] = useState(0);
  const close = () => (hasNoProject ? setShowings(showings + 1) : useProjects.setState({ elsewhere: null }));
  const actions = (
    <>
      <Menu
        label="Open another"
        items={[
          ...others.map((other) => ({ label: other.name, onSelect: () => openProject(other) })),
          { label: 'New project', onSelect: () => addProject() },
        ]}
      />
      <Button variant="primary" onClick={() => openProject(project, true)} data-autofocus>
        Work here instead
      </Button>
    </>
  );
  return (
    <Dialog key={showings} title="Open in another tab" onClose={close} actions={actions}>
      <p>
        “{project.name}” is open in another tab. One tab at a time works on a project, so that neither overwrites the
        other.
      </p>
      {unsaved && (
        <Notice tone="warning" action={<Button onClick={() => showProjectDialog('save')}>Save to a file…</Button>}>
          The last changes in this tab were not saved.
        </Notice>
      )}
    </Dialog>
  );
}
