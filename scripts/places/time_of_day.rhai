//! The time of day, which follows the world's clock. Unless it is set, tick 0 is midnight and a tick is a minute.

class("day_clock", "inner_object", #{ start: 0, minutes_per_tick: 1, is_set: false });

const MINUTES_IN_A_DAY = 1440;

/// Says what time it is at tick 0, such as "18:30", and how many minutes each tick takes.
fn set_time_of_day(start, minutes_per_tick) {
    if type_of(minutes_per_tick) != "i64" || minutes_per_tick < 1 {
        throw `a tick takes a whole number of minutes, 1 or more, not ${spoken(minutes_per_tick)}`;
    }
    if acting_guest() != () { refuse_guest("set the time of day", "take this out: the host's world decides"); }
    sole_instance("day_clock")._set(minutes_in(start), minutes_per_tick);
}

/// Whether `set_time_of_day` has been called.
fn keeps_time_of_day() { sole_instance("day_clock")._is_set() }

/// The time now, such as "9:05" or "18:30".
fn time_of_day() { time_of_day(the("clock").time()) }

/// The time at a tick.
fn time_of_day(tick) {
    let minutes = minute_of_day(tick);
    `${minutes / 60}:${if minutes % 60 < 10 { "0" } else { "" }}${minutes % 60}`
}

/// How many minutes after midnight a tick is.
fn minute_of_day(tick) { sole_instance("day_clock")._minute_at(tick) }

/// How many minutes after midnight a time such as "18:30" is.
fn minutes_in(time) {
    let parts = if type_of(time) == "string" { time.split(":").map(|it| number_meant(it)) } else { [] };
    if parts.len() != 2 || () in parts || parts[0] > 23 || parts[1] > 59 {
        throw `a time of day is text such as "9:05" or "18:30", not ${in_words(time)}`;
    }
    parts[0] * 60 + parts[1]
}

fn day_clock._set(start, minutes_per_tick) {
    this.start = start;
    this.minutes_per_tick = minutes_per_tick;
    this.is_set = true;
}

fn day_clock._is_set() { this.is_set }

fn day_clock._minute_at(tick) { (this.start + tick * this.minutes_per_tick) % global::MINUTES_IN_A_DAY }

sole_instance("day_clock");
