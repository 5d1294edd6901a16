//! The library's stage, with every kind of thing, and a player whose commands show no results.

import "../library/stage";
import "things/chest";
import "things/locked_door";
import "things/food";
import "things/lamp";
import "things/wearable";

/// Results would only pad these transcripts.
fn person.tell_result(result) {}

/// Plays as ann.
fn begin() { play_interactively_as(the("ann")); }
