// What the player's parts show. Only `play.ts` and `shelf.ts` write it.

import { signal } from "@preact/signals";
import type { PublishedGame, Line, Scene } from "../engine/protocol";

/** A command and what came of it. */
export interface Passage {
  id: number;
  input?: string;
  lines: Line[];
}

export interface Save {
  name: string;
  /** Where the player was. */
  place: string | null;
  time: number;
  edition: string;
  text: string;
}

export const game = JSON.parse(document.getElementById("game")?.textContent ?? "") as PublishedGame;

export const story = signal<Passage[]>([]);
export const scene = signal<Scene | undefined>(undefined);
export const history = signal<string[]>([]);
export const saves = signal<Save[]>([]);
export const isBusy = signal(true);
/** The prompt of a `read_line` that waits. */
export const wantedLine = signal<string | undefined>(undefined);
export const storageTrouble = signal<string | undefined>(undefined);
export const textSize = signal(0);
export const openDialog = signal<"map" | "saves" | undefined>(undefined);
