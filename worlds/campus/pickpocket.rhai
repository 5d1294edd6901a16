//! A thief who robs only the player, lies low between jobs, and never stays long in jail.

import "people/thief";
import "things/wearable";

class("campus_pickpocket", "thief", #{ next_job: 0 });

const TICKS_BETWEEN_JOBS = 40;

/// What the player has to hand and is not wearing, unless it is too soon after the last job.
fn campus_pickpocket.temptations() {
    let mark = current_player();
    if mark == () || the("clock").time() < this.next_job { return []; }
    super.temptations().filter(|it| it.owner() == mark && !mark.is_wearing(it))
}

/// Puts off the next job while the loot is hot, and now and then breaks out of jail.
fn campus_pickpocket.clock_tick() {
    if this == current_player() { return; }
    if this.location() == the("jail") && chance(0.1) { return the("poster").crawl_behind(this); }
    super.clock_tick();
    if this.is_wanted() { this.next_job = the("clock").time() + global::TICKS_BETWEEN_JOBS; }
}
