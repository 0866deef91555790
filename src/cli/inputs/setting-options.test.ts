import { expect, it } from 'vitest';
import { SETTINGS } from '../../core/settings.ts';
import { flagOf } from './setting-options.ts';

// After a change to the table, `npx vitest run setting-options -u` writes the page again.
it('has a page of docs that matches the table of settings', async () => {
  const rows = Object.entries(SETTINGS).map(([name, { default: usual, min, max, unit, help }]) => {
    const range = `${min} to ${max.toLocaleString('en')} ${unit}`;
    return `| \`${flagOf(name)}\` | \`${name}\` | ${usual} | ${range} | ${help} |`;
  });
  const page = [
    '# Search settings',
    '',
    'Each run has its own: under **New run** on the page, as flags of `decode` and `improve`, and as `settings` in the',
    'library. A nat is one unit of natural log likelihood. Thresholds hold only for the settings that they were tuned with.',
    '',
    '| Flag | In the library | Default | Range | Effect |',
    '|---|---|---|---|---|',
    ...rows,
    '',
    'Where no path in the beam ends a sentence, the utterance is searched once more with twice the beam.',
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../../../docs/settings.md');
});
