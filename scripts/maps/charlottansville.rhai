//! The places of the University and the ways between them, with nobody there.

const PLACES = [
    "green", "bart-statue", "cabal-hall", "recursa", "university-ave", "cdrs-hill", "cricket-street", "u-haul",
    "cloakner-stadium", "somdergal-library", "oldbrushe-hall", "old-dorms", "new-dorms", "steam-tunnel", "jail",
];

// A place lists its exits newest first, so this order shows.
const PATHS = [
    ["green", "south", "north", "bart-statue"],
    ["bart-statue", "south", "north", "cabal-hall"],
    ["green", "north", "south", "recursa"],
    ["recursa", "north", "south", "university-ave"],
    ["university-ave", "north", "south", "cdrs-hill"],
    ["cdrs-hill", "north", "south", "cricket-street"],
    ["cricket-street", "north", "south", "u-haul"],
    ["u-haul", "west", "east", "cloakner-stadium"],
    ["green", "west", "east", "somdergal-library"],
    ["somdergal-library", "west", "east", "oldbrushe-hall"],
    ["oldbrushe-hall", "west", "east", "old-dorms"],
    ["old-dorms", "west", "east", "new-dorms"],
    ["cabal-hall", "down", "south", "steam-tunnel"],
    ["bart-statue", "down", "up", "steam-tunnel"],
    ["green", "down", "north", "steam-tunnel"],
];

/// Builds the map, unless it stands already.
fn set_up_charlottansville() {
    if !exists("steam-tunnel") {
        for name in global::PLACES { make_place(name); }
        for path in global::PATHS { can_go_both_ways(the(path[0]), path[1], path[2], the(path[3])); }
    }
    "welcome-to-charlottansville"
}

set_up_charlottansville();
