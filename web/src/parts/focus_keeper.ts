// A browser drops the keyboard's focus when its element is removed or disabled. This hands it to the nearest control.

const CONTROLS = "button, select, input, textarea, summary, a[href], [tabindex]";
const REGIONS = "section, dialog, header";

function isUsable(element: HTMLElement): boolean {
  return element.isConnected && !element.matches(":disabled") && element.getClientRects().length > 0;
}

export function keepFocusWithin(root: HTMLElement): void {
  let focused: HTMLElement | undefined;
  let previous: HTMLElement | undefined;
  /** Those of `focused`, out to its region. They are noted early, since a removed element has none. */
  let ancestors: HTMLElement[] = [];

  root.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || target === focused) return;
    if (focused && isUsable(focused)) previous = focused;
    focused = target;
    ancestors = [];
    const region = target.closest(REGIONS);
    for (let it = target.parentElement; it && region?.contains(it); it = it.parentElement) ancestors.push(it);
  });
  // A click on plain text gives up the focus on purpose.
  root.addEventListener("click", () => {
    if (document.activeElement === document.body && focused && isUsable(focused)) focused = undefined;
  });

  const controlsIn = (parent: HTMLElement) => [...parent.querySelectorAll<HTMLElement>(CONTROLS)];
  const rescue = () => {
    if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
    if (document.activeElement !== document.body && document.activeElement !== focused) return;
    const candidates = [...ancestors.flatMap(controlsIn), ...(previous ? [previous] : []), ...controlsIn(root)];
    candidates.find(isUsable)?.focus({ preventScroll: true });
  };
  new MutationObserver(rescue).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
