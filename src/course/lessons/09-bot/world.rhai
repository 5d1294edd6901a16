//! The built-in players of Rock, Paper, Scissors, and a way to practise against them.

import "games/rps";

/// Plays `throws` throws, and answers how many of them `bot` won.
fn throws_won(bot, rival, throws) {
    let wins = 0;
    for number in 0..throws {
        let mine = legal_move_of(bot);
        let theirs = legal_move_of(rival);
        if mine + theirs in ["RS", "SP", "PR"] { wins += 1; }
        bot.observe(mine, theirs);
        rival.observe(theirs, mine);
    }
    wins
}

private fn legal_move_of(player) {
    let move = player.make_move();
    if move !in ["R", "P", "S"] {
        let played = if move == () { "nothing" } else { `"${move}"` };
        throw `${player.class()} played ${played}, but the moves are "R", "P" and "S"`;
    }
    `${move}`
}
