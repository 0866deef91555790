// A step lasts from its first action to the page's last change, so loading, workers and drawing all count.
import type { Page } from '@playwright/test';
import { join } from 'node:path';
import { drop } from '../../e2e/support/files.ts';
import { choose, openProjectFile, projectMenu, saveProjectFile } from '../../e2e/support/project.ts';
import { withWorkbench } from '../../scripts/workbench.ts';
import type { Suite } from './timing.ts';
import { SAMPLE_UTTERANCES, type Workloads } from './workloads.ts';

const QUIET_MS = 1000;
const BUSY =
  '[role=progressbar], [aria-busy=true], [data-counting=true], [data-decoding=true], [data-save-status=saving]';

// Text, since it runs in the page. Times are on the machine's clock, so that they hold across a reload.
const WATCH = `
  window.watch = { changedMs: 0, freezes: [] };
  new MutationObserver(() => (watch.changedMs = Date.now()))
    .observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  new PerformanceObserver((list) => watch.freezes.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });`;
const IS_QUIET = `!document.querySelector('${BUSY}') && Date.now() - watch.changedMs > ${QUIET_MS}`;

type Steps = Record<string, () => Promise<unknown>>;

function actionsOn(page: Page) {
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click();
  return {
    page,
    press,
    show: (screen: string) => page.evaluate(`location.hash = '${screen}'`),
    async add(...paths: string[]) {
      await drop(page, ...paths);
      await press('Add');
    },
    async exportFile(item: string, confirm?: string) {
      const download = page.waitForEvent('download');
      await choose(page.getByRole('button', { name: 'Export', exact: true }), item);
      if (confirm) await press(confirm);
      await download;
    },
    async label() {
      await page.getByRole('textbox', { name: 'Transcription' }).fill('the first of june');
      await page.keyboard.press('Enter');
    },
  };
}

function suiteOf(stepsOf: (workloads: Workloads, actions: ReturnType<typeof actionsOn>) => Steps): Suite {
  return (workloads, record) =>
    withWorkbench({ viewport: { width: 1280, height: 720 } }, async (page) => {
      const quiet = async () => {
        while (!(await page.evaluate(IS_QUIET))) await page.waitForTimeout(250);
      };
      await page.addInitScript(WATCH);
      await page.goto('./?new');
      await projectMenu(page).waitFor();
      for (const [feature, act] of Object.entries(stepsOf(workloads, actionsOn(page)))) {
        await quiet();
        await page.evaluate('watch.freezes = []');
        const startMs = Date.now();
        await act();
        const actedMs = Date.now();
        await page.waitForTimeout(QUIET_MS);
        await quiet();
        const { changedMs, freezes } = await page.evaluate<{ changedMs: number; freezes: number[] }>('watch');
        const seconds = (Math.max(actedMs, changedMs) - startMs) / 1000;
        if (!feature.startsWith('(')) record(feature, { seconds, frozenSeconds: Math.max(0, ...freezes) / 1000 });
      }
    });
}

// A step in brackets only leads to the next, and is not reported.
export const page = {
  spoken: suiteOf(({ spoken, scratch }, { page, add, show, press, exportFile }) => ({
    'add and decode': () => add(spoken.folder),
    'Why wrong': () => show('why'),
    Beam: () => show('beam').then(() => press(/^Sweep/)),
    Calibrate: () => show('calibrate'),
    Grammar: () => show('grammar'),
    Coverage: () => press('Coverage'),
    report: () => exportFile('Report…', 'Save'),
    'save with audio': () => saveProjectFile(page, join(scratch, 'project.zip'), true),
    reload: () => page.reload(),
    'open that file': () => openProjectFile(page, join(scratch, 'project.zip')),
  })),
  fitted: suiteOf(({ spoken }, { add, show, press }) => ({
    '(add)': () => add(spoken.folder),
    improve: () => show('fixes').then(() => press('Find fixes')),
    'adapt, and test on one fold': () => show('models').then(() => press('Adapt the model')),
    'train, and test on one fold': () => press('Train').then(() => press('Train a model')),
  })),
  logged: suiteOf(({ logged, scratch }, { page, add, show, press, exportFile, label }) => ({
    'add two runs': () => add(logged.set, ...logged.runs),
    '95% band': () => page.getByRole('checkbox', { name: '95% band' }).check(),
    '(no band)': () => page.getByRole('checkbox', { name: '95% band' }).uncheck(),
    Compare: () => show('compare'),
    'Break down': () => show('breakdown'),
    Slots: () => press('Slots'),
    Words: () => press('Words'),
    'N-best': () => press('N-best'),
    'Why wrong': () => show('why'),
    Overview: () => show('overview'),
    Calibrate: () => show('calibrate'),
    Label: () => show('label'),
    'save a label': label,
    report: () => exportFile('Report…', 'Save'),
    'save to a file': () => saveProjectFile(page, join(scratch, 'project.zip'), false),
    reload: () => page.reload(),
    'open that file': () => openProjectFile(page, join(scratch, 'project.zip')),
  })),
  listed: suiteOf(({ spoken, listed }, { add, show, press }) => ({
    [`add and decode ${SAMPLE_UTTERANCES} utterances`]: () =>
      add(spoken.sample, listed.grammar, ...spoken.audio.slice(0, SAMPLE_UTTERANCES)),
    'Why wrong': () => show('why'),
    Grammar: () => show('grammar'),
    Coverage: () => press('Coverage'),
    Sentences: () => press('Sentences'),
    Confusable: () => press('Confusable'),
    Lexicon: () => press('Lexicon'),
  })),
};
