// What the player's parts show. Only `play.ts`, `passages.ts` and `saves.ts` change the game's part of it.

import { signal } from "@preact/signals";
import type { PublishedGame, Line, Scene, Survey } from "../engine/protocol";
import type { Route } from "./route";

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
  /** How the game came to be there. Released saves have none. */
  route?: Route;
}

export const game = JSON.parse(document.getElementById("game")?.textContent ?? "") as PublishedGame;

export function addressOf(file: string): string | undefined {
  return Object.hasOwn(game.media, file) ? game.media[file] : undefined;
}

export const story = signal<Passage[]>([]);
export const scene = signal<Scene | undefined>(undefined);
export const view = signal<Pick<Survey, "picture" | "picture_problem"> | undefined>(undefined);
export const history = signal<string[]>([]);
export const saves = signal<Save[]>([]);
/** False while the engine starts. */
export const isOpen = signal(false);
export const isBusy = signal(true);
/** Lines that were entered while the game was busy, oldest first. */
export const waitingLines = signal<{ text: string }[]>([]);
/** The prompt of a `read_line` that waits. */
export const wantedLine = signal<string | undefined>(undefined);
export const storageTrouble = signal<string | undefined>(undefined);
export const hasReadEvictionNotice = signal(false);
export const textSize = signal(0);
export const isSoundOn = signal(true);
export const openDialog = signal<"map" | "saves" | undefined>(undefined);
