//! Runs one game of Scrabble. Every player's code runs confined, and a player who fails in any way is ejected.
//! With a `bag`, it deals from the front of that string, unshuffled. `words` is a word list's text.

import "games/fair_play";
import "notation";
import "picture";
import "player";
import "turn";

class("scrabble_admin", "object", #{
    bag: (), words: (), is_shuffled: false, all_tiles: "", board: [],
    players: [], racks: table(), scores: table(), ejected: [], turns: [], scoreless: 0, record: [],
    seat: -1, may_ask: false, _draft: (), _latest_squares: [],
});
sealed("scrabble_admin");

protocol("scrabble_admin", "register_player* play_game");

requires("scrabble_admin.register_player", "a player is a scrabble_player",
    |player| instance_of(player, "scrabble_player"));
requires("scrabble_admin.register_player", "each player has a name of their own",
    |player| name_of(player) !in this.scores());
requires("scrabble_admin.register_player", "at most four play", |player| this.players.len() < 4);
requires("scrabble_admin.play_game", "at least two play", || this.players.len() >= 2);
requires("scrabble_admin.start_game", "the game is ready and not yet begun", || unmet_promise(this, "play_game") == ());

for supply in ["scrabble_admin.tiles_for_exchange", "scrabble_admin.tiles_for_play"] {
    requires(supply, "tiles are drawn only through the current turn",
        |count| sender() != () && sender() == this.turns.get(-1));
}
ensures("scrabble_admin.tiles_for_exchange", "a player receives as many tiles as they turned in",
    |count, tiles| tiles.len() == count);
ensures("scrabble_admin.tiles_for_play", "a player receives as many tiles as they played, or all that are left",
    |count, tiles| tiles.len() == min(count, old("bag").len()));
ensures("scrabble_admin.close_turn", "the tiles are conserved", || {
    sorted_tiles(this.bag + joined(this.racks.values(), "") + tiles_behind(letters_on(this.board))) == this.all_tiles
});

/// Lays out the board and fills the bag.
fn scrabble_admin.init() {
    this.is_shuffled = this.bag == ();
    this.bag = this.bag?.to_upper() ?? "";
    if this.is_shuffled { this.return_to_bag(scrabble_tiles()); }
    this.all_tiles = sorted_tiles(this.bag);
    this.board = empty_board();
}

/// Seats a player. Players move in the order of their registration.
fn scrabble_admin.register_player(player) {
    this.players.push(player);
    this.scores[player] = 0;
}

/// Plays the whole game, and answers the winner, or `()` if every player was ejected. An earlier seat wins a tie.
fn scrabble_admin.play_game() {
    for player in this.players { this.racks[player] = this.deal(7); }
    this.show_racks();
    this.play_on()
}

/// As `play_game`, but asks a `scrabble_human` through `after_line`, and so may return before `on_game_over`.
fn scrabble_admin.start_game() {
    this.may_ask = true;
    this.play_game()
}

/// A hook: a game from `start_game` has ended. This prints the board and the scores.
fn scrabble_admin.on_game_over(winner) { print(board_picture(this.board()) + "\nFinal scores: " + score_line(this)); }
requires("scrabble_admin.on_game_over", "only the administrator ends the game", || sender() == this);

/// Each player's score, by name.
fn scrabble_admin.scores() {
    let scores = #{};
    for player in this.players { scores[name_of(player)] = this.scores[player]; }
    scores
}

/// Each player's name and score, on one line.
fn score_line(administrator) {
    let scores = administrator.scores();
    joined(scores.keys().map(|name| `${name} ${scores[name]}`), ", ")
}

/// The names of the players who were ejected.
fn scrabble_admin.ejected() { this.ejected }

/// The board, as 15 strings.
fn scrabble_admin.board() { this.board }

/// The squares of the latest play.
fn scrabble_admin.latest_squares() { this._latest_squares }

/// The scores and the latest news, as parts of a picture.
fn scrabble_admin.score_picture() {
    let news = this.record.filter(|it| it.kind != "rack").get(-1)?.text ?? "The first word must cover the middle.";
    [#{ heading: `${score_line(this)}. In the bag: ${this.bag.len()}` }, news]
}

/// The scores and the board, which all may see.
fn scrabble_admin.public_picture() { [this.score_picture(), scrabble_grid(this.board, this._latest_squares, false)] }

/// How many tiles are in the bag.
fn scrabble_admin.tiles_left() { this.bag.len() }

/// Whether `player` was registered here.
fn scrabble_admin.has_player(player) { player in this.players }

/// The game in GCG. Its move lines end the game by the tournament rule, and its notes by the rule played here.
fn scrabble_admin.gcg() {
    let nicks = this.players.map(|it| joined(name_of(it).split(), "_"));
    let lines = ["#character-encoding UTF-8"] + nicks.map(|nick, i| `#player${i + 1} ${nick} ${nick}`);
    let is_passed_out = ends_in_six_passes(this.record);
    let has_begun = false;
    for event in this.record {
        let nick = nicks.get(this.players.index_of(event.player));
        let text = joined(event.text.split(), " ");
        // A note belongs to the move before it, and MAGPIE refuses one that has none.
        let note = if has_begun { `#note ${text}` } else { `#description ${text}` };
        if event.kind == "rack" {
            lines += rack_lines(event, nick, note, is_passed_out);
        } else if event.gcg == () {
            lines.push(note);
        } else {
            lines.push(`>${nick}: ${event.gcg} +${event.score} ${event.total}`);
            has_begun = true;
        }
    }
    joined(lines, "\n")
}
requires("scrabble_admin.gcg", "the record, which shows the racks, is not for players", || confiner() == ());

/// Whether the last six turns were all passes or exchanges.
private fn ends_in_six_passes(record) {
    let turns = record.filter(|event| event.kind in ["play", "exchange"]);
    turns.len() >= 6 && turns.extract(-6).all(|turn| turn.kind == "exchange")
}

/// How GCG tells of the tiles that a player has left, or gains by going out.
private fn rack_lines(event, nick, note, is_passed_out) {
    // Other programs give the one who went out twice the value of the tiles, and take nothing from the rest.
    let has_gone_out = event.gcg != () && event.gcg.starts_with("(");
    if has_gone_out { return [`>${nick}: ${event.gcg} +${2 * event.score} ${event.total + event.score}`, note]; }
    // MAGPIE needs this line. Quackle takes it for a play, but skips it if it is indented, and counts the racks itself.
    if is_passed_out { [` >${nick}: ${event.gcg} -${-event.score} ${event.total}`] } else { [note] }
}

/// For the current turn: `count` tiles in exchange for as many.
fn scrabble_admin.tiles_for_exchange(count) { this.deal(count) }

/// For the current turn: tiles to replace `count` that were played.
fn scrabble_admin.tiles_for_play(count) { this.deal(count) }

/// A hook: something has happened that all may know. `event` has a `kind` and a `text`. This narrates the text.
fn scrabble_admin.show(event) { narrate(event.text); }
requires("scrabble_admin.show", "only the administrator makes announcements", |event| sender() == this);

/// Plays from the next seat until the game ends, or waits for a line.
private fn scrabble_admin.play_on() {
    while !this.is_over() {
        this.seat = (this.seat + 1) % this.players.len();
        let player = this.players[this.seat];
        if player !in this.racks { continue; }
        // A subclass may have its own way to move, so it is always sent `take_turn`.
        if this.may_ask && class_of(player) == "scrabble_human" { return this.open_typed_turn(player); }
        this.conduct_turn(player);
    }
    let winner = this.close_game();
    if !this.may_ask { return winner; }
    offer_if_allowed(this.public_picture());
    this.on_game_over(winner)
}

private fn scrabble_admin.close_game() {
    this.count_racks();
    for turn in this.turns { destroy(turn); }
    this.turns = [];
    let winner = ();
    for player in this.active_players() {
        if winner == () || this.scores[player] > this.scores[winner] { winner = player; }
    }
    let verdict = if winner == () { "Nobody is left to win." } else { `${name_of(winner)} wins.` };
    this.announce(#{ kind: "end", text: verdict });
    winner
}

private fn scrabble_admin.show_racks() {
    let results = [];
    // Nobody is ejected until all have drawn, since the news must not reach a player before the tiles.
    for player in this.players { results.push(this.confine(player, "draw", [this.racks[player]])); }
    let failed = this.players.filter(|player, i| !results[i].ok);
    for player in failed { this.return_to_bag(this.racks.remove(player)); }
    for player in failed { this.eject(player, results[this.players.index_of(player)]); }
}

private fn scrabble_admin.deal(count) {
    let tiles = this.bag.sub_string(0, count);
    this.bag = this.bag.sub_string(tiles.len());
    tiles
}

private fn scrabble_admin.return_to_bag(tiles) {
    this.bag += tiles;
    if this.is_shuffled && tiles != "" { this.bag = joined(shuffled(this.bag.to_chars()), ""); }
}

private fn scrabble_admin.active_players() {
    let racks = this.racks;
    this.players.filter(|player| player in racks)
}

private fn scrabble_admin.is_over() { this.racks.is_empty() || this.scoreless >= 6 || "" in this.racks.values() }

private fn scrabble_admin.conduct_turn(player) {
    let turn = this.open_turn(player);
    let result = this.confine(player, "take_turn", [turn, this.board, this.bag.len()]);
    this.close_turn(player, turn, if !result.ok { result });
}

private fn scrabble_admin.open_turn(player) {
    let turn = make_scrabble_turn(#{
        administrator: this, board: this.board, rack: this.racks[player], tiles_left: this.bag.len(), words: this.words,
    });
    this.turns.push(turn);
    turn
}

/// `failure` is how the player's code failed, or `()`.
private fn scrabble_admin.close_turn(player, turn, failure) {
    let move = turn.close();
    if failure != () { return this.eject(player, failure); }
    if turn.has_resigned() { return this.unseat(player, "resigned", "resigns."); }
    if move.letters == "" { this.carry_out_exchange(player, move); } else { this.carry_out_play(player, move); }
}

private fn scrabble_admin.carry_out_exchange(player, move) {
    let rack = this.racks[player];
    this.racks[player] = rack_without(rack, move.exchanged) + move.drawn;
    this.return_to_bag(move.exchanged);
    this.scoreless += 1;
    let deed = if move.exchanged == "" { "passes" } else { `exchanges ${move.exchanged.len()}` };
    this.credit(player, 0, #{ kind: "exchange", text: deed, gcg: `${rack} -${move.exchanged}` });
}

private fn scrabble_admin.carry_out_play(player, move) {
    let rack = this.racks[player];
    let score = score_of(this.board, move.squares, move.letters);
    let written = written_play(this.board, move.squares, move.letters);
    this.board = with_letters(this.board, move.squares, move.letters);
    this._latest_squares = move.squares;
    this.racks[player] = rack_without(rack, tiles_behind(move.letters)) + move.drawn;
    this.scoreless = if score == 0 { this.scoreless + 1 } else { 0 };
    let words = joined(words_through(this.board, move.squares), ", ");
    let deed = `plays ${words} at ${written.split()[0]} for ${score}`;
    this.credit(player, score, #{ kind: "play", text: deed, gcg: `${rack} ${written}` });
}

/// Each player loses the value of their rack, and one who went out gains it.
private fn scrabble_admin.count_racks() {
    let racks = this.racks;
    let left = joined(racks.values(), "");
    let events = [];
    for player in this.active_players() {
        let rack = racks[player];
        let score = if rack == "" { value_of_tiles(left) } else { -value_of_tiles(rack) };
        let deed = if rack == "" { `goes out and gains ${score}` } else { `is left with ${rack} and loses ${-score}` };
        let gcg = if rack != "" { `${rack} (${rack})` } else if left != "" { `(${left})` };
        events.push(this.scored(player, score, #{ kind: "rack", text: deed, gcg: gcg }));
    }
    for event in events { this.announce(event); }
}

private fn scrabble_admin.credit(player, score, event) { this.announce(this.scored(player, score, event)); }

private fn scrabble_admin.scored(player, score, event) {
    this.scores[player] += score;
    let total = this.scores[player];
    event + #{ player: player, score: score, total: total, text: `${name_of(player)} ${event.text} (total ${total}).` }
}

private fn scrabble_admin.announce(event) {
    this.record.push(event);
    this.show(#{ kind: event.kind, text: event.text });
    for player in this.active_players() {
        // Once the winner is named, nothing that a player does can matter.
        if event.kind == "end" {
            confined(player, "inform", event.text);
        } else {
            this.tell(player, "inform", [event.text]);
        }
    }
}

private fn scrabble_admin.tell(player, message, args) {
    if player !in this.racks { return; }
    let result = this.confine(player, message, args);
    if !result.ok { this.eject(player, result); }
}

/// Runs a player's code. If the fault is the administrator's own, the game is aborted.
private fn scrabble_admin.confine(player, message, args) {
    let fit = refereed(|| require_fitting(player, message, args.len()));
    if !fit.ok { return fit; }
    let result = if args.len() == 1 {
        confined(player, message, args[0])
    } else {
        confined(player, message, args[0], args[1], args[2])
    };
    // A player's own class may declare contracts that blame anyone, so only the game's count.
    if result.blame == this && result.contract in ["scrabble_admin", "scrabble_player"] { rethrow(); }
    result
}

private fn scrabble_admin.eject(player, result) {
    let reason = reason_for_failure(result);
    this.unseat(player, reason, `is ejected: ${reason}`);
}

/// The player is told the `reason`, and everyone else the `news`.
private fn scrabble_admin.unseat(player, reason, news) {
    this.return_to_bag(this.racks.remove(player) ?? "");
    this.ejected.push(name_of(player));
    confined(player, "inform", `You are ejected: ${reason}`);
    this.announce(#{ kind: "ejection", text: `${name_of(player)} ${news}` });
}
