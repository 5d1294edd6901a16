//! The sapphire, and all that stands between it and a thief. Nothing here tells a planner how any of it works.

import "things/container";
import "things/door";
import "things/lamp";
import "things/lockable";
import "map";

class("secret_door", "door", #{ aliases: ["books", "shelves"] });

/// Only the lever opens it.
fn secret_door.why_not_open(person) { super.why_not_open(person) ?? "There is no handle on it." }

/// It stays open.
fn secret_door.why_not_close(person) { super.why_not_close(person) ?? "It has stuck fast." }

class("lever", "scenery");

/// Has `person` swing the bookcase open.
fn lever.yank(person) {
    if refused(this.why_not_yank(person), person) { return false; }
    the("bookcase").swing_open();
    narrate_phrased("{Actor} [pull] {thing}, and the bookcase swings open.", person, this);
    true
}
verb("lever.yank", ["pull {this}", "yank {this}"]);
sentences(#{ deed_yank: "pull {thing}" });

/// Why `person` cannot pull it, or `()`.
fn lever.why_not_yank(person) { if the("bookcase").is_open() { "It has been pulled already." } }

/// Opens, with nobody's hand on it.
fn secret_door.swing_open() { this.is_open = true; }

class("furniture", ["scenery", "container"]);
class("hideaway", "furniture", #{ is_open: true });
class("strongbox", ["scenery", "lockable", "container"]);
class("jewel", "thing");

/// Adds that there is nothing in it.
fn furniture.description() {
    super.description() + if this.is_open() && this.contents().is_empty() { remark("is_empty", this) } else { "" }
}

/// Scores for getting it back.
fn jewel.after_take(action) { if action.actor.is_a("sleuth") { award(20, "recovering the sapphire"); } }

// `plot` puts the key somewhere.
let key = make_key("steel key").describe("Small and bright. The label says SAFE, which it was not.");
let safe = make_strongbox("safe", #{ key: key }).describe("Guaranteed against fire and burglars, in gold paint.");
install_object(safe, the("Strongroom"));
install_object(make_jewel("sapphire", #{ aliases: ["jewel", "gem"] }).describe("A blue stone like a plum."), safe);

let bookcase = make_secret_door("bookcase").describe("The books are only spines, glued to a board.");
hang_door(bookcase, the("Library"), "north", "south", the("Strongroom"));
install_object(make_lever("lever", #{ aliases: ["brass lever"] }).describe("It asks to be pulled."), the("Library"));

install_object(make_lamp("lantern").describe("A stable lantern with a cracked pane."), the("Linen Room"));
install_object(make_lamp("candle").describe("An inch of wax in a tin holder."), the("Dining Room"));
install_object(make_thing("port", #{ article: "some" }).describe("The last of the good year."), the("Cellar"));

install_object(make_furniture("bureau").describe("Walnut, with one deep drawer."), the("Study"));
install_object(make_furniture("sideboard").describe("Carved all over with fruit."), the("Dining Room"));
install_object(make_furniture("tea caddy").describe("A present from Margate."), the("Pantry"));
install_object(make_furniture("potting box").describe("Green, and soft at the corners."), the("Conservatory"));
install_object(make_hideaway("toy box").describe("The lid has a duck on it."), the("Nursery"));
install_object(make_hideaway("hamper").describe("Wicker. The laundry calls for it at dawn."), the("Linen Room"));
install_object(make_hideaway("cabin trunk").describe("It has been to Bombay and back."), the("Attic"));

/// Whether an event has to do with something that the thief needed.
fn is_clue(event) { is_object(event.thing) && name_of(event.thing) in global::CLUES }

const CLUES = ["candle", "lantern", "lever", "safe", "sapphire", "steel key"];
