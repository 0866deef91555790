import type { Locator, Page } from '@playwright/test';

export const projectMenu = (page: Page): Locator => page.getByRole('button', { name: /^Project:/ });
export const contextMenu = (page: Page): Locator => page.getByRole('button', { name: /^Context:/ });

export async function choose(menu: Locator, item: string | RegExp): Promise<void> {
  await menu.click();
  await menu.page().getByRole('menu').getByText(item, { exact: true }).click();
}

/** Chooses a menu item that asks for a name, and gives it. */
export async function chooseAndName(menu: Locator, item: string, name: string): Promise<void> {
  await choose(menu, item);
  const field = menu.page().getByRole('dialog').getByRole('textbox', { name: 'Name' });
  await field.fill(name);
  await field.press('Enter');
}

export async function pressInDialog(page: Page, title: string, button: string): Promise<void> {
  await page.getByRole('dialog', { name: title }).getByRole('button', { name: button, exact: true }).click();
}

export async function saveProjectFile(page: Page, path: string, withAudio: boolean): Promise<string> {
  await choose(projectMenu(page), 'Save to a file…');
  if (withAudio) await page.getByRole('checkbox', { name: /Include the audio/ }).check();
  const download = page.waitForEvent('download');
  await pressInDialog(page, 'Save to a file', 'Save');
  await (await download).saveAs(path);
  return path;
}

export async function openProjectFile(page: Page, path: string): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await choose(projectMenu(page), 'Open a project file…');
  await (await chooser).setFiles(path);
}

/** Ends a tab's process with no warning to the page. */
export async function killTab(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent('crash');
  session.send('Page.crash').catch(() => {});
  await crashed;
  await page.close();
}
