// The first file of someone who has joined a class.

import type { File } from "../engine/protocol";

/** `place` is where the character starts. In a world with none, the file makes one. */
export function starterCharacter(author: string, place: string | undefined): File {
  const stem = author.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, "-");
  const home = place === undefined ? `make_place("${stem}-home")` : `the(${JSON.stringify(place)})`;
  const text = `// Your own character. Change it, and try
// it here in private with :tick. Press
// "Send to class" for everyone to meet it.

import "core/person";

class("wanderer", "person");

/// What it does at each tick of the clock.
fn wanderer.clock_tick() {
    if chance(0.2) {
        this.say(${JSON.stringify(`Hello! ${author} made me.`)});
    } else if chance(0.3) {
        this.wander();
    }
}

let bot = make_wanderer("${stem}-bot");
install_object(bot, ${home});
`;
  return { path: `${stem}.rhai`, text };
}
