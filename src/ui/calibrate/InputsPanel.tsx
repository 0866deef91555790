import type { ReactElement } from 'react';
import type { Context, Run } from '../../project/schema.ts';
import { chooseInputs, useCalibrateStore } from '../../state/calibrate-store.ts';
import { selectRun } from '../../state/project/store.ts';
import { Checkbox, Field, optionsOf, Panel, Select } from '../components/index.ts';
import styles from './calibrate.module.css';

export function InputsPanel({ context, run }: { context: Context; run: Run }): ReactElement {
  const { choices, offers, runId } = useCalibrateStore();
  const sources = context.runs.filter(({ origin }) => origin.kind !== 'calibrated');
  const columns = runId === run.id ? offers : [];
  function chooseColumn(name: string, isChosen: boolean): void {
    const others = choices.columns.filter((other) => other !== name);
    chooseInputs({ columns: isChosen ? [...others, name] : others });
  }
  return (
    <Panel title="Inputs" className={styles.inputs}>
      <div className={styles.form}>
        <Field
          label="Run"
          help={
            run.origin.kind === 'decoded'
              ? 'Its default confidence, the features of its search and its length.'
              : 'Its confidence and length, and any N-best gap, word confidences and features.'
          }
        >
          <Select value={run.id} options={optionsOf(sources)} onChange={(id) => selectRun(context.id, id)} />
        </Field>
        <div>
          <Checkbox
            label="Heard meaning"
            checked={choices.usesMeaning}
            onChange={(usesMeaning) => chooseInputs({ usesMeaning })}
          />
          <p className="muted small">Each frequent meaning gets its own weight.</p>
        </div>
        {columns.length > 0 && (
          <fieldset>
            <legend className="caption">Columns</legend>
            {columns.map(({ name, refusal }) => (
              <div key={name}>
                <Checkbox
                  label={name}
                  disabled={refusal !== undefined}
                  checked={!refusal && choices.columns.includes(name)}
                  onChange={(isChosen) => chooseColumn(name, isChosen)}
                />
                {refusal && <p className="muted small">Not an input: {refusal}.</p>}
              </div>
            ))}
            <p className="muted small">
              Choose only what is known during a live call. A calibration that uses a column cannot be used to decode.
            </p>
          </fieldset>
        )}
      </div>
    </Panel>
  );
}
