//! Which picture is on view. A picture is data, which an object answers to `picture()`.

import "inner_object";

// Each of `shown` is `#{ source, is_offered, viewer, is_private, place, last_tick }`, with the latest first.
// A private one is a further player's, which nobody else sees or can crowd out.
class("easel", "inner_object", #{ shown: [] });

const MOST_SHOWN = 8;

/// Puts a picture on view. Of an object, it is drawn afresh after each command, for as long as that answers one.
/// Plain data stays as it is, until the player leaves the place or other data is shown.
fn show_picture(source) {
    if !is_object(source) { check_picture(source); }
    put_on_view(source, false);
}

/// As `show_picture`, for a game that prints its own board. A terminal draws it only for `:picture`.
/// In an adventure, such data goes off view once the game is over and the player takes another turn.
fn offer_picture(source) { put_on_view(source, true); }

/// Takes every picture off view.
fn hide_pictures() { easel_for_caller()._clear(); }

private fn put_on_view(source, is_offered) {
    if is_object(source) && !has_method(source, "picture") {
        throw `${name_of(source)} has no picture to show: write fn ${class_of(source)}.picture() { ... }`;
    }
    let viewer = current_player();
    let place = if viewer != () && !is_object(source) { holder_of(viewer, "place") };
    let last_tick = if place != () && is_offered { the("clock").time() + 1 };
    let entry = #{ source: source, is_offered: is_offered, viewer: viewer, place: place, last_tick: last_tick };
    entry.is_private = is_seated(viewer) && (is_offered || !is_object(source));
    easel_for_caller()._put(entry);
}

// A click types a line with the rights of whoever clicks, so only the host may choose what there is to click.
private fn easel_for_caller() {
    if acting_guest() != () { refuse_guest("choose the picture on view", "leave that to the world's own files"); }
    if confiner() != () { throw "a player may not choose the picture on view"; }
    sole_instance("easel")
}

/// For the session: the picture to draw now, or `()`.
private fn picture_on_view(with_offered) { sole_instance("easel")._picture(with_offered) }

fn easel._put(entry) {
    let is_replaced = |it| if is_object(it.source) { it.source == entry.source } else { it.viewer == entry.viewer };
    let others = this.shown.filter(|it| !is_object(it.source) || exists(it.source));
    let rivals = others.drain(|it| sole_viewer(it) == sole_viewer(entry)).filter(|it| !is_replaced.call(it));
    let crowded_out = rivals.extract(global::MOST_SHOWN - 1);
    this.shown = [entry] + this.shown.filter(|it| it in others || it in rivals && it !in crowded_out);
}

private fn sole_viewer(entry) { if entry.is_private == true { entry.viewer } }

fn easel._show_to(person, source) {
    this._clear_for(person);
    this._put(#{ source: source, is_offered: false, viewer: person, is_private: true });
}

// Those who were looking at `source` see `picture` instead, for as long as they stay at `place`.
fn easel._freeze(source, picture, place) {
    this.shown = this.shown.map(|it| if it.source == source { it + #{ source: picture, place: place } } else { it });
}

fn easel._clear_for(person) { this.shown = this.shown.filter(|it| sole_viewer(it) != person); }

fn easel._clear() { this.shown = []; }

fn easel._picture(with_offered) {
    for entry in this.shown {
        if entry.is_offered && !with_offered || !is_seen(entry) { continue; }
        let picture = if is_object(entry.source) { entry.source.picture() } else { entry.source };
        if picture != () { return picture; }
    }
}

private fn is_seen(entry) {
    if sole_viewer(entry) !in [(), current_player()] { return false; }
    if is_object(entry.source) { return exists(entry.source); }
    if entry.last_tick != () && !is_waiting_for_line() && the("clock").time() > entry.last_tick { return false; }
    let viewer = current_player();
    entry.viewer == () || viewer == entry.viewer && holder_of(viewer, "place") == entry.place
}

// The latest object on view that inherits from `class`, or `()`.
fn easel._latest_of(class) {
    this.shown.map(|it| it.source).find(|it| is_object(it) && exists(it) && instance_of(it, class))
}
