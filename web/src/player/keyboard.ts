// The keyboard in the player: Enter, Escape, and a focus that is never dropped.

import { useLayoutEffect } from "preact/hooks";
import { px } from "../parts/px";

/** Fields listen for this and have no form, which a frame without `allow-forms` would not submit. */
export function isEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.isComposing;
}

/** Escape, wherever the focus is, unless it has something to close. */
export function useEscape(act: () => void): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
      if (!document.querySelector("dialog[open], :popover-open")) act();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [act]);
}

/** On a phone, the prompt would raise the keyboard over the story. */
function focusHome(): void {
  const usual = matchMedia("(pointer: fine)").matches ? ".prompt input" : ".story";
  const home = document.querySelector<HTMLElement>("dialog[open] button") ?? document.querySelector<HTMLElement>(usual);
  home?.focus({ preventScroll: true });
}

/** When the focused control goes away or is disabled, as most do once used, the focus goes home. */
export function useFocusRescue(): void {
  useLayoutEffect(() => {
    let focused: Element | null = null;
    const remember = () => (focused = document.activeElement);
    const observer = new MutationObserver(() => {
      const isGone = focused && (!focused.isConnected || focused.matches(":disabled"));
      const isDropped = document.activeElement === document.body || document.activeElement === focused;
      // In a frame, the reader may have moved on to the page around it.
      if (isGone && isDropped && document.hasFocus()) focusHome();
    });
    document.addEventListener("focusin", remember);
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    return () => {
      document.removeEventListener("focusin", remember);
      observer.disconnect();
    };
  }, []);
}

/** Safari lays its keyboard over the page instead of shrinking it. */
function fitAboveKeyboard(view: VisualViewport): void {
  const { style } = document.documentElement;
  const isZoomed = view.scale > 1.01;
  style.setProperty("--seen-height", isZoomed ? null : px(view.height));
  style.setProperty("--seen-top", isZoomed ? null : px(view.offsetTop));
}

export function stayAboveKeyboard(): void {
  const view = visualViewport;
  for (const change of ["resize", "scroll"]) view?.addEventListener(change, () => fitAboveKeyboard(view));
}
