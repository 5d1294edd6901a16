//! Omok, at the console or on a board to click.

import "games/console";
import "games/omok";
import "games/omok/gomocup";
import "games/omok/record";

const USAGE = `askworld run omok [--size N] [--rule RULE] [--o PLAYER] [--x PLAYER]
askworld run omok replay FILE.psq [--rule RULE]
askworld run omok gomocup [PLAYER]

A RULE is freestyle, exact-five or korean.
A PLAYER is human, random, smart, master, a FILE.rhai, or a class from --load.
O moves first. Type a move as "x y", the column and then the row, or type quit.`;

// Older saves hold objects of these classes.
class("official_omok_referee", "omok_referee");
class("official_omok_board", "omok_board");

/// Plays one game, replays one, or speaks the Gomocup protocol.
fn main(args) {
    let options = read_options(args, #{ size: 15, rule: "freestyle", o: "human", x: "human" });
    if options.help { return print(global::USAGE); }
    try { destroy(mk_board(options.size, options.rule)); } catch (problem) { wrong_call(problem); }
    let rest = options.rest;
    switch rest.get(0) ?? "" {
        "" => play(options),
        "replay" if rest.len() == 2 => replay_psq(read_text(rest[1]), options.rule, make_omok_referee()),
        "gomocup" if rest.len() <= 2 => {
            reserve_output();
            make_gomocup_brain(#{ player: seated(rest.get(1) ?? "master", "brain") }).serve();
        },
        _ => wrong_call(`"${joined(rest, " ")}" is not an option; try --help`),
    }
}

private fn seated(kind, name) { admit_player(class_of_kind(kind, "omok_player", omok_player_names()), name) }

private fn play(options) {
    let first = seated(options.o, "O");
    let second = seated(options.x, "X");
    let board = mk_board(options.size, options.rule);
    let referee = make_omok_referee();
    if has_own_way_to_play(referee) { return print(omok_verdict(referee.play_game(board, first, second))); }
    referee.start_game(board, first, second);
}

/// Whether a loaded file has replaced `play_game`, which the library's `start_game` would pass by.
private fn has_own_way_to_play(referee) {
    is_overridden(referee, "play_game", 3) && !is_overridden(referee, "start_game", 3)
}

class("omok_lobby", "game_lobby");

// Goes back to the lobby when its game is over.
class("omok_lobby_referee", "omok_referee", #{ lobby: () });

/// "Omok".
fn omok_lobby.title() { "Omok" }

/// The three computer players.
fn omok_lobby.rivals() { [["easy", "random"], ["medium", "smart"], ["hard", "master"]] }

/// The person has the black stones.
fn omok_lobby.begin(kind) {
    let computer = seated(kind, "X");
    make_omok_lobby_referee(#{ lobby: this }).start_game(mk_board(15), make_omok_human("O"), computer);
}

/// Offers another game.
fn omok_lobby_referee.on_game_over(winner) {
    super.on_game_over(winner);
    let verdict = switch winner { 0 => "A draw.", 1 => "You win.", 2 => "The computer wins.", _ => "You gave up." };
    this.lobby.reopen([#{ heading: verdict }, this.final_picture()[1]]);
}

offer_picture(make_omok_lobby());
