// What the panels show. Only the files beside this one write it.

import { computed, effect, signal } from "@preact/signals";
import type { File, Span, Survey } from "../engine/protocol";
import type { Entry } from "./log_entry";

export interface Notice {
  text: string;
  /** For one that may stop being true. It reads signals, and the notice goes once it answers false. */
  holds?: () => boolean;
  remedy?: { label: string; act: () => void };
}

export const files = signal<File[]>([]);
export const library = signal<{ files: File[]; worlds: string[] }>({ files: [], worlds: [] });
/** What was opened to make the running world: a built-in world, a script or a save. */
export const worldName = signal("campus");
export const survey = signal<Survey | undefined>(undefined);
export const log = signal<Entry[]>([]);
export const history = signal<string[]>([]);
export const isBusy = signal(false);
/** The prompt of a `read_line` that waits. */
export const wantedLine = signal<string | undefined>(undefined);
export const notice = signal<Notice | undefined>(undefined);

effect(() => {
  if (notice.value?.holds?.() === false) notice.value = undefined;
});

export const storageTrouble = signal<string | undefined>(undefined);

export const openPath = signal<string | undefined>(undefined);
/** Where the editor should put its cursor. */
export const cursorTarget = signal<Span | undefined>(undefined);
export const inspected = signal<number | undefined>(undefined);
export const tutorialPage = signal(0);

export const scripts = computed(() => files.value.map((it) => it.path).filter((it) => it.endsWith(".rhai")));

export function ownFile(path: string | undefined): File | undefined {
  return files.value.find((it) => it.path === path);
}

export function anyFile(path: string | undefined): File | undefined {
  return ownFile(path) ?? library.value.files.find((it) => it.path === path);
}

export function tell(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error) };
}
