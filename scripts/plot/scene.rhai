//! A stretch of the story that begins and ends on conditions. Make a subclass, and then one of it.
//! It is nowhere, so what it narrates is heard everywhere unless `narrate` is given a place.

/// A scene made with `is_recurring` can begin again after it has ended.
class("scene", "object", #{ is_recurring: false, _began_at: (), _has_ended: false });

/// Joins the world's clock.
fn scene.init() {
    super.init();
    the("clock").add(this);
}

/// Whether it is time to begin. It is asked at each tick.
fn scene.should_begin() { false }

/// Whether it is time to end. It is asked at each tick after the first.
fn scene.should_end() { false }

/// A hook: the scene has just begun.
fn scene.on_begin() {}

/// A hook: another tick of the scene has passed, and it has not ended.
fn scene.on_tick() {}

/// A hook: the scene has just ended.
fn scene.on_end() {}

/// Whether it has begun, and not yet ended.
fn scene.is_happening() { this._began_at != () }

/// Whether it has ever ended.
fn scene.has_ended() { this._has_ended }

/// How many ticks ago it began, or `()` if it is not happening.
fn scene.ticks_so_far() { if this._began_at != () { the("clock").time() - this._began_at } }

/// Begins it now, unless it is happening.
fn scene.begin() {
    if this.is_happening() { return; }
    this._began_at = the("clock").time();
    this.on_begin();
}

/// Ends it now, if it is happening.
fn scene.end() {
    if !this.is_happening() { return; }
    this._began_at = ();
    this._has_ended = true;
    this.on_end();
}

/// Begins, goes on or ends.
fn scene.clock_tick() {
    if this.is_happening() {
        if this.should_end() == true { this.end(); } else { this.on_tick(); }
    } else if (this.is_recurring || !this._has_ended) && this.should_begin() == true {
        this.begin();
    }
}
