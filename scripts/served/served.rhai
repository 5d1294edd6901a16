//! What the library adds when `askworld serve` shares a world: comings and goings, talk, and games at a table.

import "guests/guests";
import "company";
import "omok_table";
import "reception";
import "rps_table";
import "scrabble_table";

const ONLY_ITS_PLAYER = "only its player makes a character do that";

owner_only("person", ["emote", "go_home", "tell_who", "whisper"], ONLY_ITS_PLAYER);
owner_only("player", ["last_command", "open_question", "pronouns"], "what a player has typed is their own business");

/// For the server: tells each player what a tick has changed for them.
private fn catch_up_after_tick() {
    for person in seated_players() {
        player_of(person)._catch_up();
        player_of(person)._note_light();
    }
}
