//! Scrabble for `askworld match`. A game ends when a player is ejected. `words` is as the administrator's.

import "games/match";
import "games/scrabble";

class("scrabble_match", "match_game", #{ words: (), administrator: (), proxies: [] });

/// Sits at the real table for the player in `seat`.
class("scrabble_proxy", "scrabble_player", #{ seat: (), turn: () });

/// In an entrant's world, a turn that has its move made at the real table.
class("scrabble_relayed_turn", "scrabble_turn");

/// Notes why a player is ejected, and stops there.
class("scrabble_match_admin", "scrabble_admin");

/// A `scrabble_player`.
fn scrabble_match.player_class() { "scrabble_player" }

/// `passer`, `greedy` and `strong`.
fn scrabble_match.short_names() { scrabble_player_names() }

/// `greedy` and `strong`.
fn scrabble_match.sparring_partners() { ["greedy", "strong"] }

/// The board, the scores and both racks.
fn scrabble_match.picture() { this.administrator?._open_picture() }

/// Plays to the end. Equal scores are a draw.
fn scrabble_match.play(first, second) {
    this.administrator = make_scrabble_match_admin(#{ words: this.words });
    this.proxies = [first, second].map(|seat| make_scrabble_proxy(seat.name(), #{ seat: seat }));
    for proxy in this.proxies { this.administrator.register_player(proxy); }
    this.administrator.play_game();
    let scores = this.administrator.scores();
    let lead = scores[first.name()] - scores[second.name()];
    if lead > 0 { first } else if lead < 0 { second }
}

/// Gives the player a turn of its own.
fn scrabble_match.deliver(player, message, args) {
    if message != "take_turn" { return super.deliver(player, message, args); }
    let turn = make_scrabble_relayed_turn(args[0] + #{ administrator: this, words: this.words });
    super.deliver(player, message, [turn, args[0].board, args[0].tiles_left]);
    if turn.has_resigned() { throw "it resigned"; }
    turn.close();
    ()
}

/// Makes a player's move, and answers the new tiles; or tells what all may know.
fn scrabble_match.hear(number, message, args) {
    switch message {
        "exchange" => this.proxies[number].turn().exchange_tiles(args[0]),
        "play" => play_letters(this.proxies[number].turn(), args[0], args[1]),
        "scores" | "board" | "tiles_left" | "ejected" => ask(this.administrator, message),
        _ => super.hear(number, message, args),
    }
}

/// In an entrant's world this is the `sender()`, so it answers what an administrator would.
fn scrabble_match.no_method(message, args) { this.ask_referee(message, args) }

/// In GCG.
fn scrabble_match.record(names, forfeits) {
    if this.administrator != () { return this.administrator.gcg(); }
    let players = names.map(|name, i| `#player${i + 1} ${joined(name.split(), "_")} ${name}`);
    joined(players + forfeits.filter(|it| it != ()).map(|it| `#description ${it}`), "\n")
}

/// `gcg`.
fn scrabble_match.record_extension() { "gcg" }

/// The real turn, while the player is taking it.
fn scrabble_proxy.turn() { this.turn }

/// The seat that it sits for.
fn scrabble_proxy.seat() { this.seat }

/// Passes the tiles on.
fn scrabble_proxy.draw(tiles) { this.seat.draw(tiles); }

/// Passes the news on.
fn scrabble_proxy.inform(text) { this.seat.inform(text); }

/// Passes the position on. The move comes back through `hear`.
fn scrabble_proxy.take_turn(turn, board, tiles_left) {
    this.turn = turn;
    this.seat.take_turn(#{ board: board, rack: turn.rack(), tiles_left: tiles_left });
}

/// Answers the new tiles from the real bag.
fn scrabble_relayed_turn.exchange_tiles(tiles) {
    this.drawn = this.administrator.ask_referee("exchange", [tiles]);
    this.drawn
}

/// Answers the new tiles from the real bag.
fn scrabble_relayed_turn.done_place() {
    this.drawn = this.administrator.ask_referee("play", [this.squares, this.letters]);
    this.drawn
}

fn scrabble_match_admin._open_picture() {
    let racks = this.racks;
    let rack = |player| {
        let tiles = sorted_tiles(racks[player] ?? "").to_chars().map(|it| tile_picture(it));
        #{ row: [#{ tiles: tiles, label: `${name_of(player)}'s rack` }, name_of(player)] }
    };
    [this.public_picture(), this.players.map(rack)]
}

private fn scrabble_match_admin.is_over() { !this.ejected.is_empty() || super.is_over() }

private fn scrabble_match_admin.unseat(player, reason, news) {
    super.unseat(player, reason, news);
    try { player.seat().forfeit(reason); } catch {}
}
