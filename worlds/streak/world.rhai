//! Can Alyssa streak from the Recursa to the Bart Statue without arrest? Ask `askworld explore streak`.
//! Here a restless officer starts on the Green. `streak/sentry`, `streak/distant` and `streak/goldbach` post others.

import "charlottansville";

class("streak", "puzzle", #{ student: () });

/// Any exit, or a turn spent waiting. She stays undressed all the way.
fn streak.moves() { this.student.location().exits() + ["wait"] }

/// Makes the move, and lets the clock tick.
fn streak.perform(move) {
    if move != "wait" { this.student.go(move); }
    tick();
}

/// Whether she is still free at the statue, after the tick that followed her arrival.
fn streak.is_won() { this.student.location() == the("bart-statue") }

/// Whether she was arrested.
fn streak.is_lost() { this.student.location() == the("jail") }

/// Puts `officer` on duty at `place`, instead of whoever was.
fn post_officer(officer, place) {
    for other in objects("police_officer") {
        if other != officer { destroy(other); }
    }
    install_object(officer, place);
}

let alyssa = make_student("alyssa-p-hacker");
install_object(alyssa, the("recursa"));
alyssa.get_undressed();
make_streak("streak", #{ student: alyssa });
post_officer(make_police_officer("officer-krumpke", #{ restlessness: 0.5 }), the("green"));
