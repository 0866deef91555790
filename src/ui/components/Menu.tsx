import * as Dropdown from '@radix-ui/react-dropdown-menu';
import { Check, ChevronDown } from 'lucide-react';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import styles from './controls.module.css';

export interface MenuItem {
  label: string;
  onSelect: () => void;
  /** Shown at the right, muted. */
  hint?: string;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
}

interface MenuProps {
  /** The text of the usual button. */
  label?: ReactNode;
  variant?: 'default' | 'quiet';
  /** A button to use in place of the usual one. */
  trigger?: ReactElement;
  /** The items are ticked one by one, and the menu stays open meanwhile. */
  multiple?: boolean;
  items: (MenuItem | 'separator')[];
}

export function Menu({ label, variant, trigger, multiple, items }: MenuProps): ReactElement {
  // After a click the focus does not go back to the button, where Space and the arrows would open the menu again.
  const isByPointer = useRef(false);
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>
        {trigger ?? (
          <Button variant={variant}>
            <span className="truncate">{label}</span>
            <ChevronDown />
          </Button>
        )}
      </Dropdown.Trigger>
      <Dropdown.Content
        className={styles.menu}
        align="start"
        sideOffset={4}
        collisionPadding={8}
        loop
        onPointerUp={() => (isByPointer.current = true)}
        onKeyDown={() => (isByPointer.current = false)}
        onCloseAutoFocus={(event) => isByPointer.current && event.preventDefault()}
      >
        {items.map((item, index) =>
          item === 'separator' ? (
            <Dropdown.Separator key={index} />
          ) : (
            <Item key={index} multiple={multiple} {...item} />
          ),
        )}
      </Dropdown.Content>
    </Dropdown.Root>
  );
}

function Item({
  label,
  hint,
  checked,
  danger,
  disabled,
  multiple,
  onSelect,
}: MenuItem & { multiple?: boolean }): ReactElement {
  const asChoice =
    checked === undefined ? {} : { role: multiple ? 'menuitemcheckbox' : 'menuitemradio', 'aria-checked': checked };
  function select(event: Event): void {
    if (multiple) event.preventDefault();
    onSelect();
  }
  return (
    <Dropdown.Item
      className={styles.menuItem}
      data-danger={danger || undefined}
      {...asChoice}
      disabled={disabled}
      onSelect={select}
    >
      <span className="grow truncate">{label}</span>
      {checked && <Check />}
      {hint && <span className="muted small">{hint}</span>}
    </Dropdown.Item>
  );
}
