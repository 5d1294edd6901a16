class("lift", "object", #{ floor: 0, people: 0, is_open: false });

fn lift.floor() { this.floor }
fn lift.people() { this.people }

fn lift.go_to(floor) { this.floor = floor; }
fn lift.board(count) { this.people += count; }
fn lift.leave(count) { this.people -= count; }
fn lift.open_doors() { this.is_open = true; }
fn lift.close_doors() { this.is_open = false; }

// Write the lift's contracts here.

/// Boards `count` people and answers "welcome", or else answers the promise that would be broken.
fn squeeze_in(lift, count) {
    // Use `attempt`.
}
