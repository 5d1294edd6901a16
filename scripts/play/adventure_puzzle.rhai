//! The game being played, as a puzzle. `askworld explore` uses it for a world that has no puzzle of its own.

import "search_moves";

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

/// The sends that make sense now. Most have no `command`, which `command_for` words when it is wanted.
fn adventure_puzzle.moves() {
    let moves = [];
    for group in this.move_groups() { moves += group.to_array(); }
    moves
}

/// The `moves` as several lists, which spares copying those that are reused.
fn adventure_puzzle.move_groups() {
    let finder = sole_instance("action_finder");
    if this.any_text == () { return finder._sensible_groups(this.player) + [this.typed]; }
    let sends = finder.conceivable_sends(this.player, this.any_text, this.listing);
    if !this.has_lists { return [sends]; }
    [sends, sends.filter(|it| it.has_noun).map(|it| it + #{ is_followed: true })]
}

/// Further moves that are seldom needed, as several lists: orders, and words that the world's code mentions.
fn adventure_puzzle.guess_groups() {
    if this.listing == () { sole_instance("action_finder")._guess_groups(this.player) } else { [] }
}

/// What a player would type for a move.
fn adventure_puzzle.command_for(send) {
    send.command ?? sole_instance("action_finder")._command_for(this.player, send)
}

/// Carries out a command, without remembering it for `again` and `it`, which would make equal states differ.
fn adventure_puzzle.perform(send) {
    let turn = this.begin_move(send);
    if turn.takes_time { this.pass_time(); }
    turn.is_done
}

/// A move without its tick. Answers `#{ is_done, takes_time }`.
fn adventure_puzzle.begin_move(send) {
    if "message" !in send {
        this.player.obey(send.command);
        this.forget_lines();
        return #{ takes_time: false };
    }
    if this.has_lists { this.listing = if "is_followed" in send { send.message }; }
    if this.listing != () {
        sole_instance("rulebook").attempt_command(this.player, send);
        return #{ takes_time: false };
    }
    if !has_users_method(this.player, "take_turn_with", 1) { return this.player._make_sends([send]); }
    #{ is_done: this.player.take_turn_with([send]) != false, takes_time: false }
}

/// The rest of a move that takes time.
fn adventure_puzzle.pass_time() { this.player._pass_time(); }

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
