// Opens a world or a save, in place of the running world.

import { DEPTH } from "../engine/engine";
import { randomSeed } from "../engine/world";
import { replaceWorld } from "./commands";

export function openWorld(name: string, seed = randomSeed()): Promise<void> {
  return replaceWorld(name, { action: "open", world: name, seed, depth: DEPTH });
}

export function resume(name: string, save: string): Promise<void> {
  return replaceWorld(name, { action: "resume", save, depth: DEPTH });
}
