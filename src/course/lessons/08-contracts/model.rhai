class("lift", "object", #{ floor: 0, people: 0, is_open: false });

fn lift.floor() { this.floor }
fn lift.people() { this.people }

fn lift.go_to(floor) { this.floor = floor; }
fn lift.board(count) { this.people += count; }
fn lift.leave(count) { this.people -= count; }
fn lift.open_doors() { this.is_open = true; }
fn lift.close_doors() { this.is_open = false; }

requires("lift.go_to", "the floor exists", |floor| floor >= 0 && floor <= 9);
ensures("lift.board", "they all get in", |count, answer| this.people == old("people") + count);
invariant("lift", "it holds 0 to 6 people", || this.people >= 0 && this.people <= 6);
protocol("lift", "(go_to | open_doors close_doors)*");

/// Boards `count` people and answers "welcome", or else answers the promise that would be broken.
fn squeeze_in(lift, count) {
    let report = attempt(lift, "board", count);
    if report.ok { "welcome" } else { report.promise }
}
