//! The library's messages that a guest may send only to its own objects, and what its objects must answer.
//!
//! Any other message may go to anyone's object. If it would change or move that object, one of the guest's own
//! must be in the same place.

const SPEAK = "have one of your own objects speak, or use `narrate`";
const REMAKE = "make an object of your own, perhaps of a subclass";
const PLAY = "the game is the host's; use `narrate` to tell the player how they did";

// These put words in its mouth.
owner_only("object", "say", SPEAK);
owner_only("lecturer", "lecture", SPEAK);
owner_only("professor", "profess", SPEAK);
owner_only("person", ["goodbye", "say_to", "tell_result"], SPEAK);
owner_only("listener", "chat_with", SPEAK);
owner_only("witness", ["share_news", "tell_of"], SPEAK);

// These remake it, or give it a purpose.
owner_only("place", "describe", REMAKE);
owner_only("physical_object", ["describe", "install"], REMAKE);
owner_only("person", ["learn_topic", "make_restless"], REMAKE);
owner_only("walker", ["walk_to", "arrive"], REMAKE);
owner_only("follower", "follow", REMAKE);
owner_only("patroller", "patrol", REMAKE);
owner_only("shopkeeper", "stock", REMAKE);
owner_only("door", "bar", REMAKE);
owner_only("backdrop", ["add_to", "remove_from"], REMAKE);
owner_only("vessel", "set_liquid", "have one of your own people `fill` it or `pour` it");
owner_only("scene", ["begin", "end"], "make a scene of your own");
owner_only("planner", "pursue", REMAKE);
owner_only("routine_keeper", "schedule", REMAKE);
owner_only("observer", ["forget", "remember"], REMAKE);

// These are for it to decide.
owner_only("person", ["pay", "seize"], "have one of your own people `take` it, or `buy` it");
owner_only("money", "hand_over", "have one of your own people `take` it");
owner_only("police_officer", "arrest", "make an officer of your own");
owner_only("constable", ["arrest", "investigate", "question"], "make a constable of your own");
owner_only("thief", "steal", "make a thief of your own");
owner_only("person", "try_to", "have one of your own people try it");
owner_only("mobile_object", "move_quietly_to", "use `move_to`, so that everyone is told");

// The clock and the library send these, when the thing has really happened.
owner_only("planner", ["on_stuck", "on_success"]);
owner_only("observer", "on_learn");
owner_only("constable", "on_arrest");
owner_only("scene", ["on_begin", "on_end", "on_tick"]);
owner_only("object", ["clock_tick", "notice"]);
owner_only("place", ["on_enter", "on_leave"]);
owner_only("mobile_object", "announce_move");
owner_only("person", "receive", "have one of your own people `give` it");

// These play the game.
owner_only("person", ["win_game", "lose_game", "obey", "take_turn_with", "end_turn"], PLAY);
owner_only("player", ["converse", "note_whereabouts", "choose_narrator"], PLAY);

// These hold a game's position and its secrets. A guest meets one only by being handed it.
hidden_from_guests(["inner_object", "omok_board", "scrabble_admin", "scrabble_human", "scrabble_turn"]);

// An answer of another kind is the guest's fault, and the library goes on without it.
// A `why_not_` message answers a reason.
expected_answers(#{
    "a name": ["name", "class", "preposition"],
    "a list of names": ["aliases", "exits", "topics"],
    "text": ["description", "plural_name"],
    "text or ()": ["article", "first_appearance", "pronoun", "way_from"],
    "true or false": [
        "can_reach", "gives_light", "is_a", "is_dressed", "is_lit", "is_open", "is_owned", "is_plural", "is_wanted",
        "is_worn", "responds_to", "seats_person", "shows_contents",
    ],
    "a number": ["funds", "worth"],
    "a list of physical objects": ["fixtures", "reachable", "surroundings"],
    "a list of what it holds": ["cash", "get_possessions"],
    "a person or ()": ["owner"],
    "a place or ()": ["location", "neighbor_towards"],
});
