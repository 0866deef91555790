import type { ReactElement } from 'react';
import type { Project } from '../../project/schema.ts';
import { deleteProject } from '../../state/project/projects.ts';
import { ConfirmDialog } from '../components/index.ts';

export function DeleteProjectDialog(props: {
  project: Pick<Project, 'id' | 'name'>;
  onClose: () => void;
}): ReactElement {
  const { project, onClose } = props;
  return (
    <ConfirmDialog title="Delete project" action="Delete" onConfirm={() => deleteProject(project)} onClose={onClose}>
      Delete “{project.name}” from this browser, with its labels, grammars, runs and audio? This cannot be undone. Your
      own files on disk are not touched.
    </ConfirmDialog>
  );
}
