//! Omok at the console.

import "games/console";
import "games/omok";

const USAGE = `askworld run omok [--size N] [--rule RULE] [--o PLAYER] [--x PLAYER]

A RULE is freestyle, exact-five or korean. A PLAYER is human, random, smart, or a class of your own from --load.
O moves first. Type a move as "x y", the column and then the row, or type quit.`;

const SHORT_NAMES = #{ human: "omok_human", random: "omok_random", smart: "omok_smart" };

/// Plays one game.
fn main(args) {
    let options = read_options(args, #{ size: 15, rule: "freestyle", o: "human", x: "human" });
    if options.help { return print(global::USAGE); }
    if !options.rest.is_empty() { throw `"${options.rest[0]}" is not an option; try --help`; }
    let first = player_of_kind(options.o, "omok_player", global::SHORT_NAMES, "O");
    let second = player_of_kind(options.x, "omok_player", global::SHORT_NAMES, "X");
    make_omok_referee().start_game(mk_board(options.size, options.rule), first, second);
}
