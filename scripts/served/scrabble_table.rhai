//! Scrabble between two players of a served world. Each sees only their own rack.

import "games/scrabble/human_player";
import "table_game";

const COMMANDS = ["blank", "exchange", "lay", "lift", "pass", "recall", "shift", "swap"];

class("scrabble_table_game", "table_game", #{ _administrator: () });

/// Runs the game for its `table`. Where another would ask for a line, it waits to be given one.
class("scrabble_table_admin", "scrabble_admin", #{ table: () });

/// "Scrabble".
fn scrabble_table_game.title() { "Scrabble" }

/// Deals the tiles.
fn scrabble_table_game.begin() {
    this._administrator = make("scrabble_table_admin", #{ table: this });
    for seat in 0..2 {
        this._administrator.register_player(make_scrabble_human(this.name_at(seat)));
        this.confide(seat, "On your turn, lay tiles, or type 8H CAT (across), H8 CAT (down), exchange ABC or pass.");
    }
    this._administrator.start_game();
}

/// A square and a word, or one of the game's own commands.
fn scrabble_table_game.is_move(line) {
    let words = words_in(line);
    let has_square = words.len() >= 2 && words[0].len() <= 3 && words[0].to_chars().some(|it| it in "0123456789");
    has_square || words.get(0) in global::COMMANDS
}

/// Plays, exchanges or passes, or changes the player's draft.
fn scrabble_table_game.take_move(seat, line) {
    if seat == this._administrator._seat() { this._administrator._hear(line); } else { this.refuse_turn(seat); }
}

/// The board and the scores, and for a player their own rack.
fn scrabble_table_game.picture_for(seat) {
    let administrator = this._administrator;
    if seat == administrator._seat() { return administrator._drafts_picture(); }
    let parts = [administrator.public_picture(), `It is ${this.name_at(administrator._seat())}'s turn.`];
    if seat == () { return parts; }
    let tiles = administrator._rack_at(seat).to_chars().map(|it| tile_picture(it));
    parts + [#{ tiles: tiles, label: "Your rack" }, #{ row: [this.resign_button()] }]
}

/// The board and the scores.
fn scrabble_table_game.last_picture() { this._administrator.public_picture() }

/// Destroys the administrator, and all that it made.
fn scrabble_table_game.clear_away() { this._administrator._clear_away(); }

/// Tells those at the table, but leaves the verdict to it.
fn scrabble_table_admin.show(event) { if event.kind != "end" { this.table.announce(event.text); } }

/// Equal scores are a draw.
fn scrabble_table_admin.on_game_over(winner) {
    let is_draw = this.scores[this.players[0]] == this.scores[this.players[1]];
    this.table.announce(`Final scores: ${score_line(this)}.`);
    this.table.finish(if !is_draw { this.players.index_of(winner) });
}

private fn scrabble_table_admin.open_typed_turn(player) {
    this.ask_for_play(player, this.open_turn(player));
    this.table.confide(this.seat, `It is your turn. Your rack: ${this._rack_at(this.seat)}`);
}

private fn scrabble_table_admin.ask_for_play(player, turn) {
    if this._draft == () { this._draft = make("scrabble_draft", #{ administrator: this, turn: turn }); }
}

fn scrabble_table_admin._seat() { this.seat }

fn scrabble_table_admin._rack_at(seat) { sorted_tiles(this.racks[this.players[seat]]) }

fn scrabble_table_admin._hear(line) { this.hear_play(this.players[this.seat], this.turns[-1], line); }

fn scrabble_table_admin._drafts_picture() { this._draft.picture() }

fn scrabble_table_admin._clear_away() {
    for object in this.players + this.turns + [this._draft, this] {
        if exists(object) { destroy(object); }
    }
}
