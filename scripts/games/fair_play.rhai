//! How a referee runs a player's code, so that a cheat or a failure costs only that player.

/// Stands in for a player who could not be made, and so forfeits.
class("game_absentee", "object", #{ reason: "" });
sealed("game_absentee");

// For each referee that is consulting a player, innermost last: `#{ referee, rival }`.
class("consultations", "inner_object", #{ open: [] });

/// Fails as the player's own `init` did.
fn game_absentee.no_method(message, args) { throw this.reason; }

/// Answers a new player of `class`, or else an absentee. Make the referee's own things only afterwards.
fn admit_player(class, name) {
    let result = refereed(|| make(class, name));
    if result.ok && exists(result.value) { return result.value; }
    make_game_absentee(name, #{ reason: result.error ?? "it destroyed itself" })
}

/// Runs `action`, a closure that consults `player`, with its `rival` off limits. Answers as `confined` does.
fn consult_player(referee, player, rival, action) {
    sole_instance("consultations")._begin(referee, if rival != player { rival });
    let result = refereed(|| {
        let answer = action.call();
        if !exists(player) || !exists(rival) { throw "a player may not destroy a player"; }
        answer
    });
    sole_instance("consultations")._end();
    result
}

/// Whether `player` is the rival of the one who is being consulted.
fn is_off_limits(player) { confiner() != () && sole_instance("consultations")._rival_for(confiner()) == player }

fn consultations._begin(referee, rival) { this.open.push(#{ referee: referee, rival: rival }); }

fn consultations._end() { this.open.pop(); }

fn consultations._rival_for(referee) { this.open.filter(|it| it.referee == referee).pop()?.rival }

/// Whether a user's file, and not the library, has given `object` a method for `message` with `arity` parameters.
fn is_overridden(object, message, arity) { has_users_method(object, message, arity) }

/// Why a player failed, in one line, from what `confined` answered.
fn reason_for_failure(result) {
    let reason = if result.kind == "contract" { `the rule is: ${result.promise}` } else { result.error };
    let details = result.details + if result.file == () { [] } else { [`at ${result.file}:${result.line}`] };
    if details.is_empty() { reason } else { `${reason} (${joined(details, "; ")})` }
}

/// Tells everyone that `player` forfeits, and the player too if it has an `inform(text)`.
fn announce_forfeit(referee, player, rival, reason) {
    print(`${name_of(player)} forfeits: ${reason}`);
    consult_player(referee, player, rival, || player.inform(`You forfeit: ${reason}`));
}

/// Puts a game's picture on view, unless the game is only a guest's, or a rehearsal by a player.
fn offer_if_allowed(picture) { if acting_guest() == () && confiner() == () { offer_picture(picture); } }

/// A player's answer, short enough for a sentence.
fn in_brief(answer) {
    let text = if answer == () { "()" } else { `${answer}` };
    if text.len() > 60 { text.sub_string(0, 60) + "..." } else { text }
}
