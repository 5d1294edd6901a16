// Which panels are in view. A wide window has a pane each side of the prompt, and a narrow one has room for one.

import { computed, signal } from "@preact/signals";
import type { Span } from "../engine/protocol";
import { inspected, openPath, cursorTarget, survey } from "./state";

export const WRITING = ["Tutorial", "Editor", "Tests", "Search", "Match"] as const;
export const WATCHING = [
  "Assignment",
  "Picture",
  "Map",
  "Inspector",
  "Classes",
  "Messages",
  "Timeline",
  "Guests",
  "Class",
] as const;
export type Panel = (typeof WRITING)[number] | (typeof WATCHING)[number];

const wide = matchMedia("(min-width: 1180px)");
const isWide = signal(wide.matches);
wide.onchange = () => (isWide.value = wide.matches);

const left = signal<Panel | undefined>(undefined);
const right = signal<Panel>("Map");
const latest = signal<Panel>("Map");

export const panes = computed(() =>
  isWide.value ? { left: left.value, right: right.value } : { left: undefined, right: latest.value },
);

export function show(panel: Panel): void {
  (WRITING.some((it) => it === panel) ? left : right).value = panel;
  latest.value = panel;
}

export const hasPicture = computed(() => Boolean(survey.value?.picture ?? survey.value?.picture_problem));

/** An assignment keeps its pane, so a wide window has its picture above the prompt. */
export const isPictureAbovePrompt = computed(() => isWide.value && right.value === "Assignment" && hasPicture.value);

// A picture that comes into view is shown, and when it goes the map is back.
hasPicture.subscribe((isThere) => {
  if (right.peek() === "Assignment") return;
  if (isThere) return show("Picture");
  for (const side of [right, latest]) if (side.peek() === "Picture") side.value = "Map";
});

export function toggle(panel: Panel): void {
  if (panes.value.left !== panel) return show(panel);
  left.value = undefined;
  latest.value = right.value;
}

export function showFile(path: string): void {
  openPath.value = path;
  show("Editor");
}

export function showSource(span: Span): void {
  showFile(span.file);
  cursorTarget.value = span;
}

export function showObject(id: number): void {
  inspected.value = id;
  show("Inspector");
}
