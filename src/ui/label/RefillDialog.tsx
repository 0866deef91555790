import { useEffect, useState, type ReactElement } from 'react';
import { labelAt, type Label, type LabelEdit } from '../../core/labels/edit.ts';
import { Validity } from '../../core/set.ts';
import type { Context } from '../../project/schema.ts';
import { editLabels } from '../../state/label/actions.ts';
import { planRefill } from '../../state/label/grammars.ts';
import { Button, Dialog, Notice, Progress } from '../components/index.ts';
import { formatCount, plural } from '../format.ts';

const LISTED_CHANGES = 200;

function describe({ validity, meaning }: Label): string {
  if (validity !== Validity.Valid) return 'not valid';
  return meaning ? `valid, ${meaning}` : 'valid';
}

function Changes({ context: { set }, edit }: { context: Context; edit: LabelEdit }): ReactElement {
  const groups = new Map<string, { cells: string[]; count: number }>();
  for (const [row, label] of edit) {
    const cells = [label.transcription, describe(labelAt(set, row)), describe(label)];
    const key = cells.join('\n');
    groups.set(key, { cells, count: (groups.get(key)?.count ?? 0) + 1 });
  }
  const listed = [...groups].sort(([, a], [, b]) => b.count - a.count).slice(0, LISTED_CHANGES);
  return (
    <table className="table">
      <thead>
        <tr>
          <th>Transcription</th>
          <th>Now</th>
          <th>After</th>
          <th className="number">Utterances</th>
        </tr>
      </thead>
      <tbody>
        {listed.map(([key, { cells, count }]) => (
          <tr key={key}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
            <td className="number">{formatCount(count)}</td>
          </tr>
        ))}
        {groups.size > listed.length && (
          <tr>
            <td colSpan={4} className="muted">
              and {plural(groups.size - listed.length, 'other transcription')}
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** Shows what filling the labels again would change, before it does. */
export function RefillDialog({ context, onClose }: { context: Context; onClose: () => void }): ReactElement {
  const { set, grammars } = context;
  const [plan, setPlan] = useState<{ edit?: LabelEdit; problem?: string }>({});
  useEffect(() => {
    let isWanted = true;
    planRefill({ set, grammars }).then(
      (edit) => isWanted && setPlan({ edit }),
      (error: Error) => isWanted && setPlan({ problem: error.message }),
    );
    return () => void (isWanted = false);
  }, [set, grammars]);

  const { edit, problem } = plan;
  function refill(): void {
    if (edit) editLabels(context.id, edit);
    onClose();
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!edit?.size} onClick={refill}>
        {edit?.size ? `Change ${plural(edit.size, 'label')}` : 'Refill'}
      </Button>
    </>
  );
  return (
    <Dialog title="Refill labels" width={640} onClose={onClose} actions={actions}>
      <p className="muted">
        Where no person said what is valid or what it means, the grammars filled the gap. Refilling asks them again, as
        they are now, and moves every run’s curve. It leaves people’s labels alone, and can be undone.
      </p>
      {problem && <Notice tone="error">{problem}</Notice>}
      {!edit && !problem && <Progress label="Reading the transcriptions" />}
      {edit?.size === 0 && <Notice tone="success">No label would change.</Notice>}
      {edit && edit.size > 0 && <Changes context={context} edit={edit} />}
    </Dialog>
  );
}
