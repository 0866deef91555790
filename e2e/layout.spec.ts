import type { Locator } from '@playwright/test';
import { SCREENS } from '../src/ui/screens.ts';
import { expect, openShortExample, showScreen, test } from './support/test.ts';

/** The headings of the panels whose content is wider than they are. */
function overflowingPanels(main: Locator): Promise<string[]> {
  return main
    .locator('section')
    .evaluateAll((panels) =>
      panels
        .filter((panel) => [...panel.children].some((part) => part.scrollWidth > part.clientWidth + 1))
        .map((panel) => panel.querySelector('h2')!.innerText),
    );
}

test('no screen is cut off at the side in a 1280×720 window that is zoomed to 125%', async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 576 });
  await openShortExample(page);
  for (const { id } of SCREENS) {
    const main = await showScreen(page, id);
    await expect.poll(() => overflowingPanels(main), id).toEqual([]);
  }
});

test('the lexicon keeps each word on one line', async ({ page }) => {
  await openShortExample(page);
  const main = await showScreen(page, 'grammar');
  await main.getByRole('button', { name: 'Lexicon', exact: true }).click();
  const heightOf = async (name: string) =>
    (await main.getByRole('button', { name, exact: true }).boundingBox())!.height;
  expect(await heightOf('seventeenth')).toBe(await heightOf('may'));
});
