// What a click, a key or a drag on a picture's cell does. Each ends in a line that the cell itself carries.

import { signal } from "@preact/signals";
import type { PictureCell } from "../engine/protocol";
import { px } from "../parts/px";

/** What a picture needs of the page that it is on. */
export interface PictureSetting {
  onLine?: (line: string) => void;
  onObject?: (id: number) => void;
  /** Nothing for a file that is missing. It may read signals. */
  addressOf?: (file: string) => string | undefined;
}

/** A press that moves less than this is a click. */
const DRAG_THRESHOLD_PX = 6;

export class Hand {
  /** The cell that has been picked up by a click, so that a second click can put it down. */
  readonly held = signal<PictureCell | undefined>(undefined);
  private hasJustDragged = false;

  constructor(public setting: PictureSetting) {}

  canUse({ line, drag, drop, object }: PictureCell): boolean {
    const { onLine, onObject } = this.setting;
    return Boolean((onLine && (line ?? drag ?? (this.held.value && drop))) || (onObject && object));
  }

  type(line: string): void {
    this.held.value = undefined;
    this.setting.onLine?.(line);
  }

  use(cell: PictureCell): void {
    const held = this.held.value;
    if (this.hasJustDragged) return;
    // A click on another loose tile picks that one up instead.
    const isLoose = cell.drag && !cell.line;
    if (held?.drag && cell.drop && !isLoose) this.type(`${held.drag} ${cell.drop}`);
    else if (cell.line) this.type(cell.line);
    else if (cell.drag) this.held.value = held === cell ? undefined : cell;
    else if (cell.object) this.setting.onObject?.(cell.object.id);
  }

  /** Browsers' own dragging does not work by touch, so this follows the pointer. */
  startDrag(press: PointerEvent, { drag }: PictureCell, face: Element | null): void {
    if (!drag || !(face instanceof HTMLElement) || press.button !== 0 || !this.setting.onLine) return;
    let isDragging = false;
    const listening = new AbortController();
    let target: Element | undefined;
    const aimAt = (next: Element | undefined) => {
      target?.removeAttribute("data-aimed-at");
      target = next;
      target?.setAttribute("data-aimed-at", "");
    };
    const follow = ({ clientX, clientY }: PointerEvent) => {
      const [x, y] = [clientX - press.clientX, clientY - press.clientY];
      isDragging ||= Math.hypot(x, y) > DRAG_THRESHOLD_PX;
      face.classList.toggle("dragged", isDragging);
      if (!isDragging) return;
      face.style.translate = `${px(x)} ${px(y)}`;
      const under = document.elementsFromPoint(clientX, clientY);
      aimAt(under.find((it) => it.matches("[data-drop]") && !it.contains(face)));
    };
    const release = ({ type }: PointerEvent) => {
      listening.abort();
      const under = target;
      aimAt(undefined);
      face.classList.remove("dragged");
      face.style.translate = "";
      if (!isDragging) return;
      // A click follows the release, and must not count as well.
      this.hasJustDragged = true;
      setTimeout(() => (this.hasJustDragged = false));
      if (under && type === "pointerup") this.type(`${drag} ${under.getAttribute("data-drop") ?? ""}`);
    };
    addEventListener("pointermove", follow, listening);
    addEventListener("pointerup", release, listening);
    addEventListener("pointercancel", release, listening);
  }
}
