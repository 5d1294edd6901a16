//! How far the evening has got: the theft is done, and then it is found out.

class("case_file", "object", #{ is_theft_done: false, opened_at: () });

/// Whether the sapphire has been stolen and hidden.
fn case_file.is_theft_done() { this.is_theft_done }

/// Notes that it has.
fn case_file.note_theft() { this.is_theft_done = true; }

/// Whether the household knows.
fn case_file.is_open() { this.opened_at != () }

/// How many ticks ago the household found out, or 0.
fn case_file.age() { if this.is_open() { the("clock").time() - this.opened_at } else { 0 } }

/// Raises the alarm.
fn case_file.open() {
    this.opened_at = the("clock").time();
    announce("A scream comes down from the library. \"The strongroom's open! The sapphire's *gone*!\"\n"
        + "Now you have the run of the house.");
}

/// Tells the player something that can be heard all over the house.
fn announce(text) { narrate_privately(the("detective"), text); }

make_case_file("case");
