import { Keyboard } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Dialog, IconButton, KeyHint } from '../components/index.ts';
import { useShortcutGroups, useShortcuts } from '../shortcuts.ts';
import styles from './shell.module.css';

/** A button that lists the keys which work on the present screen. */
export function ShortcutList(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const groups = useShortcutGroups();
  useShortcuts('Anywhere', [
    { keys: 'Escape', label: 'Leave a field, so that these keys work' },
    { keys: '?', label: 'List the keys', run: () => setOpen(true) },
  ]);
  return (
    <>
      <IconButton label="Keyboard shortcuts" icon={<Keyboard />} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Keyboard shortcuts" width={940} onClose={() => setOpen(false)}>
          <div className={styles.shortcuts}>
            {groups.toReversed().map(({ title, shortcuts }, index) => (
              <section key={index}>
                <h3 className="caption">{title}</h3>
                {shortcuts.current.map(({ keys, label }) => (
                  <p key={keys} className="row">
                    <span className="grow">{label}</span>
                    {keys.split(' ').map((one) => (
                      <KeyHint key={one} keys={one} />
                    ))}
                  </p>
                ))}
              </section>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
