//! The game being played, as a puzzle. `askworld explore` uses it for a world that has no puzzle of its own.

import "actions";

class("adventure_puzzle", "puzzle", #{
    player: (), any_text: (), has_lists: false, listing: (), typed: [], memory: #{},
});

/// Takes the character who is being played.
fn adventure_puzzle.init() {
    this.player = current_player();
    if !instance_of(this.player, "person") { return; }
    // These are made now if they must be, since `moves` may change nothing.
    let player = player_of(this.player);
    player.choose_narrator();
    this.memory = player._memory();
}

/// From now on each of these `lines` is a move too, just as it is typed.
fn adventure_puzzle.also_offer(lines) { this.typed = lines.map(|line| #{ command: line }); }

/// Makes the parser forget the lines that it has been given.
fn adventure_puzzle.forget_lines() {
    if exists(this.player) { this.player._player()?._set_memory(this.memory); }
}

/// From now on the moves are all that a player could type, with `any_text` in each blank for words of their own.
/// With `has_lists` they also take in commands such as `take all`, as one move for each thing.
fn adventure_puzzle.try_everything(any_text, has_lists) {
    this.any_text = any_text;
    this.has_lists = has_lists;
}

/// The player's `actions`, each with the send that it stands for.
fn adventure_puzzle.moves() {
    if this.any_text == () { return this.player.possible_sends() + this.typed; }
    let sends = sole_instance("action_finder").conceivable_sends(this.player, this.any_text, this.listing);
    if !this.has_lists { return sends; }
    sends + sends.filter(|it| it.has_noun).map(|it| it + #{ is_followed: true })
}

/// Carries out a command, without remembering it for `again` and `it`, which would make equal states differ.
fn adventure_puzzle.perform(send) {
    if "message" !in send {
        this.player.obey(send.command);
        return this.forget_lines();
    }
    if this.has_lists { this.listing = if "is_followed" in send { send.message }; }
    if this.listing == () {
        this.player.take_turn_with([send]);
    } else {
        sole_instance("rulebook").attempt_command(this.player, send);
    }
}

/// The world's own verbs that `actions` never offers.
fn adventure_puzzle.unlisted_verbs() {
    let is_free = |phrase| phrase.words.some(|word| is_blank(word) && word.kind == "text");
    let names = verbs()
        .filter(|it| !it.is_from_library && (!it.is_listed || is_free.call(it)))
        .map(|it| `${it.class}.${it.message}`);
    names.dedup();
    names
}

/// Whether the player has won.
fn adventure_puzzle.is_won() { exists(this.player) && this.player.has_won() }

/// Whether the player has lost, or is no more.
fn adventure_puzzle.is_lost() { !exists(this.player) || this.player.has_lost() }
