import type { Command } from 'commander';
import { SETTING_NAMES, SETTINGS } from '../../core/settings.ts';

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** A flag for each row of the table of settings. */
export function addSettingOptions(command: Command): Command {
  for (const name of SETTING_NAMES) {
    const { help, unit } = SETTINGS[name];
    command.option(`${flagOf(name)} <${unit === '×' ? 'factor' : unit}>`, help, Number, SETTINGS[name].default);
  }
  return command;
}
