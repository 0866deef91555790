// Keeps a keyboard user's place in the page.

let isByPointer = false;

/** Whether the focus is where a click left it, and not where the keyboard took it. */
export function isFocusByPointer(): boolean {
  return isByPointer;
}

/** Focuses a part of the page that is no control, so that Tab goes on from its start. */
export function focusRegion(region: HTMLElement): void {
  region.tabIndex = -1;
  region.addEventListener('blur', () => region.removeAttribute('tabindex'), { once: true });
  region.focus({ preventScroll: true });
}

function regionsAround(element: Element): HTMLElement[] {
  const region = element.parentElement?.closest<HTMLElement>('section, dialog, main');
  return region ? [region, ...regionsAround(region)] : [];
}

/** When the focused control is removed or disabled, the nearest region around it that remains takes the focus. */
export function keepFocus(): void {
  let last: { control: Element; regions: HTMLElement[] } | undefined;
  addEventListener('pointerdown', () => (isByPointer = true), { capture: true });
  addEventListener('keydown', ({ key }) => /^(Tab|ArrowLeft|ArrowRight)$/.test(key) && (isByPointer = false));
  addEventListener('focusin', ({ target }) => {
    // A menu gives the focus back to its button by itself.
    if (target instanceof Element && !target.closest('[role=menu]')) {
      last = { control: target, regions: regionsAround(target) };
    }
  });
  new MutationObserver(() => {
    if (!last || isByPointer) return;
    const { control, regions } = last;
    const isGone = !control.isConnected || control.matches(':disabled');
    if (!isGone || ![document.body, control].includes(document.activeElement!)) return;
    focusRegion(regions.find(({ isConnected }) => isConnected) ?? document.querySelector('main') ?? document.body);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}
