//! What everybody at Ashcombe shares: they notice things, and can be talked to.

import "people/talker";
import "people/witness";
import "case";
import "opinions";
import "props";

class("resident", ["witness", "talker"], #{ memory_span: 30 });

/// Only what might bear on the theft is worth telling.
fn resident.is_news(event) { is_clue(event) && event.what in ["take", "turn_on", "yank", "pocket", "put", "drop"] }

/// Nobody's pockets can be picked.
fn resident.why_not_part_with(thing, taker) { `${this.name()} will not part with it.` }

/// Nobody wants to be found with anything tonight.
fn resident.why_not_accept(thing, giver) { `${this.name()} would rather you kept it.` }

/// For a menu's `when`: whether the theft has been found out.
fn resident.knows_of_theft() { the("case").is_open() }

/// Everyone has something to say of everyone.
fn resident.unlisted_topics() { opinions_of(this.name(), this.knows_of_theft()) }
