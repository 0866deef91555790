import { servedFolder } from '../../platform/browser/served-folder.ts';
import { newProject } from '../../project/create.ts';
import type { Context } from '../../project/schema.ts';
import { importUnasked } from '../import/store.ts';
import { updateProject } from './store.ts';
import { addProject } from './projects.ts';

interface ExampleIndex {
  note: string;
  contexts: Pick<Context, 'name' | 'prompt' | 'validWhen'>[];
}

/** The example comes in as a user's folder would, and is decoded as that would be. */
async function importExample(): Promise<void> {
  const index = await servedFolder<ExampleIndex>('example');
  await importUnasked(index.files);
  updateProject(({ contexts }) => ({
    note: index.note,
    isExample: true,
    contexts: contexts.map((context) => ({ ...context, ...index.contexts.find(({ name }) => name === context.name) })),
  }));
}

export function openExample(): Promise<void> {
  return addProject(newProject('Example'), importExample);
}
