//! Brings a save of format 1 or 2 up to date. Those held no players, narrators or scoreboards.
//! What these now hold was in a person's `memory` slot, or in *marks*: a map that was saved beside an object's slots.

import "play/play";

const SHARED_OBJECTS = [
    "action_finder", "assignment_narrator", "command_reader", "everyday_responder", "navigator", "noun_finder",
    "protagonist_narrator", "rulebook", "story_narrator", "world_scoreboard",
];
// What the parser kept in a person's `memory`, with each one's name in a player.
const REMEMBERED = #{
    pronouns: "pronouns", last: "last_command", last_choices: "last_choices",
    question: "question", opening: "opening", slip: "slip",
};

/// For the session, once such a save is restored. `marks` has a pair, `[object, map]`, for each object that had any.
private fn upgrade_old_save(marks) {
    for kind in global::SHARED_OBJECTS { sole_instance("library::" + kind); }
    for pair in marks { pair[0]._adopt_marks(pair[1]); }
    for person in objects("person") { person._adopt_memory_slot(); }
    if instance_of(current_player(), "person") { player_of(current_player()).choose_narrator(); }
}

fn object._adopt_marks(marks) {
    for key in marks.keys() {
        if key.starts_with("told ") { this._times_told[key.sub_string("told ".len())] = marks[key]; }
    }
    if "deeds" in marks { sole_instance("world_scoreboard")._adopt_deeds(marks.deeds); }
}

fn physical_object._adopt_marks(marks) {
    super._adopt_marks(marks);
    if "is moved" in marks { this._is_moved = true; }
}

// `fate` and `memory` are among the marks only if the person's class declared those slots for itself.
fn person._adopt_marks(marks) {
    super._adopt_marks(marks);
    if "fate" in marks { this._set_fate(marks.fate); }
    if "memory" in marks { this._adopt_memory(marks.memory); }
    if "places seen" !in marks { return; }
    this._remember(#{
        places_seen: marks["places seen"], last_place: marks["last place"], place_before: marks["place before"],
    });
    // Those saves do not tell which exits were taken, and their maps showed every one between two places seen.
    let seen = player_of(this).places_seen();
    for from in seen {
        for to in seen { if from != to { player_of(this)._note_passage(from, to); } }
    }
}

// A script may have put keys of its own in the slot, and those stay.
fn person._adopt_memory_slot() {
    if !is_library_slot("memory") || type_of(this.memory) != "map" || this.memory.is_empty() { return; }
    this._adopt_memory(this.memory);
    for key in global::REMEMBERED.keys() { this.memory.remove(key); }
}

fn person._adopt_memory(memory) {
    for key in global::REMEMBERED.keys() {
        if key !in memory { continue; }
        let fact = #{};
        fact[global::REMEMBERED[key]] = memory[key];
        this._remember(fact);
    }
}

fn person._remember(facts) {
    let player = player_of(this);
    player._set_memory(player._memory() + facts);
}

fn scoreboard._adopt_deeds(deeds) { this.deeds = deeds; }
