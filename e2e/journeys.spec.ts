// Three whole jobs, from a user's files to an answer. The counters are held to the command line's on the same files.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { writeExample } from './support/example-files.ts';
import { dropAndAdd } from './support/files.ts';
import { choose, pressInDialog } from './support/project.ts';
import { countersByCommandLine, decodedByCommandLine } from './support/results.ts';
import { expect, openEmpty, settled, test } from './support/test.ts';
import { expectAccessible, expectListed, inspector, typeThreshold } from './support/tune.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const open = (page: Page, screen: string) => page.getByRole('link', { name: screen, exact: true }).click();
const outputPath = (name: string) => test.info().outputPath(name);

async function expectCounters(page: Page, names: string[]): Promise<void> {
  const buttons = page.getByRole('table', { name: 'Counters' }).locator('button[aria-label]');
  await expect.poll(() => buttons.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))).toEqual(names);
}

async function decodeWithGrammar(page: Page, text: string): Promise<void> {
  const runs = page.getByRole('region', { name: 'Runs' }).getByRole('listitem');
  const runCount = await runs.count();
  await page.getByRole('textbox', { name: 'Grammar text' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(runs).toHaveCount(runCount + 1);
  await settled(page);
}

async function downloaded(page: Page, name: string, start: () => Promise<void>): Promise<string> {
  const download = page.waitForEvent('download');
  await start();
  await (await download).saveAs(outputPath(name));
  return outputPath(name);
}

test('from a folder: thresholds, the causes of errors, a better grammar and a report', async ({ page }) => {
  const { set, grammar } = writeExample(outputPath('calls'), 'date', 30, 'date-month-first');
  const [before, after] = [outputPath('before.jsonl'), outputPath('after.jsonl')];
  const betterGrammar = 'public/example/grammars/date.gram';
  decodedByCommandLine(set, grammar, before);
  decodedByCommandLine(set, betterGrammar, after);

  await openEmpty(page);
  await dropAndAdd(page, outputPath('calls'));
  await expectCounters(page, countersByCommandLine(set, before));
  await typeThreshold(page, 'Low', 0);
  await typeThreshold(page, 'High', 0.8);
  await typeThreshold(page, 'Low', 0.3);
  await expectCounters(page, countersByCommandLine(set, before, '--low', '0.3', '--high', '0.8'));

  await open(page, 'Analyse');
  await open(page, 'Why wrong');
  await page.getByRole('listitem', { name: 'Not covered', exact: true }).getByRole('button').first().click();
  await expect(inspector(page).getByRole('note')).toContainText('Not covered.');

  await open(page, 'Grammar');
  await decodeWithGrammar(page, readFileSync(betterGrammar, 'utf8'));
  await open(page, 'Tune');
  await expectCounters(page, countersByCommandLine(set, after, '--low', '0.3', '--high', '0.8'));

  await choose(button(page, 'Export'), 'Report…');
  const report = await downloaded(page, 'report.html', () => pressInDialog(page, 'Report', 'Save'));
  await page.goto(pathToFileURL(report).href);
  await expect(page.getByText('Run: date 2')).toBeVisible();
  await expect(page.getByRole('row', { name: /^high 0\.8 / })).toBeVisible();
  await expectAccessible(page);
});

test('from two tables: a threshold on another scale, and its false accepts once there is audio', async ({ page }) => {
  const { set, grammar, audioFolder } = writeExample(outputPath('calls'), 'date', 30, 'date-month-first');
  const rows = decodedByCommandLine(set, grammar, outputPath('run.jsonl')).map(
    ({ id, hypothesis, meaning, confidence }) => [id, hypothesis, meaning, confidence && 50 * confidence - 40].join(),
  );
  const results = outputPath('production.csv');
  writeFileSync(results, ['id,hypothesis,meaning,confidence', ...rows].join('\n'));

  await openEmpty(page);
  await dropAndAdd(page, set, results);
  await expectCounters(page, countersByCommandLine(set, results));
  await typeThreshold(page, 'Low', -40);
  await typeThreshold(page, 'High', -5);
  await expectCounters(page, countersByCommandLine(set, results, '--low=-40', '--high=-5'));

  const falseAccepts = button(page, /^Aoog at low: [1-9]/);
  await falseAccepts.click();
  await expectListed(page, Number(await falseAccepts.textContent()));
  await expect(inspector(page)).toContainText('no audio');
  await dropAndAdd(page, audioFolder);
  await inspector(page).getByRole('button', { name: 'Play', exact: true }).click();
  await expect(inspector(page).getByRole('button', { name: 'Stop' })).toBeVisible();
});

test('from audio alone: labels, a grammar and a curve', async ({ page }) => {
  const { grammar, audioFolder, transcriptions } = writeExample(outputPath('calls'), 'phone', 30);
  await openEmpty(page);
  await dropAndAdd(page, audioFolder);

  await button(page, 'Label utterances').click();
  await expect(page.getByRole('textbox', { name: 'Transcription' })).toBeFocused();
  for (const transcription of transcriptions) {
    await page.keyboard.insertText(transcription);
    await page.keyboard.press('Enter');
  }
  await expect(button(page, '0 Unlabelled')).toBeVisible();

  await open(page, 'Tune');
  await button(page, 'Write a grammar').click();
  await choose(button(page, 'New grammar'), 'SRGS ABNF');
  await decodeWithGrammar(page, readFileSync(grammar, 'utf8'));
  await expect(page.getByRole('img', { name: /^CA against FA/ })).toBeVisible();

  const refill = button(page, /from before the grammar/);
  await refill.click();
  await button(page, /^Change \d+ labels$/).click();
  await expect(refill).toBeHidden();

  await open(page, 'Label');
  const labels = await downloaded(page, 'calls/labels.csv', () => button(page, 'Export labels as CSV').click());
  decodedByCommandLine(labels, grammar, outputPath('run.jsonl'));
  await open(page, 'Tune');
  await expectCounters(page, countersByCommandLine(labels, outputPath('run.jsonl')));
});
