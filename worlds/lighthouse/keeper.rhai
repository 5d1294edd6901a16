//! The player: a relief keeper, who holds on to whatever might be useful.

import "people/protagonist";
import "map";

class("relief_keeper", "protagonist");

/// Narrates a passage, given as a list of lines.
fn relief_keeper.tell(lines) { narrate(joined(lines, "\n")); }

/// What he says to someone is not his narration.
fn relief_keeper.say_to(words, person) { super.say_to(`"${as_sentence(words)}"`, person) }

/// Nothing is put down.
fn relief_keeper.why_not_drop(thing) { super.why_not_drop(thing) ?? "What is put down here does not stay put." }

/// Nothing is given away.
fn relief_keeper.why_not_give(thing, person) {
    super.why_not_give(thing, person) ?? "She looks at her hands, and then at me. I keep it."
}

let keeper = make_relief_keeper("relief keeper").describe("Wet, cold and, so far as I can tell, alive.");
install_object(keeper, the("The Landing"));
