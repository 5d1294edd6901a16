//! What a story asks an object about its own name. Each answer comes from the slot of that name, or else is a guess.

import "english";
import "plurals";

const DETERMINERS = ["the", "a", "an", "some", "my", "your", "his", "her", "its", "our", "their"];


/// What a story puts before the name: "" if it stands alone, and `()` for the usual "a", "an" or "some".
fn object.article() {
    let own = optional_slot("article");
    if own != () { return own; }
    let name = this.name();
    // A world that was not written as a story calls its people by name, with or without a capital.
    let is_named = is_served() && !is_story() && instance_of(this, "person");
    if name[0] != name[0].to_lower() || this._has_article_in_name() || is_named { "" }
}

/// Whether a story speaks of one such object as several, as of trousers.
fn object.is_plural() {
    let own = optional_slot("is_plural");
    if own != () { return own == true; }
    let words = this.name().split(" ");
    let head = words[head_of(words)];
    let looks_plural = head.ends_with("s") && !["ss", "us", "is", "as"].some(|ending| head.ends_with(ending));
    looks_plural && head == head.to_lower() && !instance_of(this, "person")
}

/// What a story calls several such objects.
fn object.plural_name() { optional_slot("plural_name") ?? this._usual_plural_name() }

/// "he", "she", "it" or "they"; or `()` to leave it to the narrator.
fn object.pronoun() { optional_slot("pronoun") }

/// What a look around tells of the object until it is moved, or `()` to list it with the rest.
fn object.first_appearance() { optional_slot("first_appearance") }

fn object._has_article_in_name() {
    let words = this.name().split(" ");
    words.len() > 1 && words[0].to_lower() in global::DETERMINERS
}

fn object._usual_plural_name() {
    let words = this.name().split(" ");
    let head = head_of(words);
    words[head] = this._plural_of(words[head]);
    joined(words, " ")
}

fn object._current_appearance() { consult(this, "first_appearance", ["string", "()"]) }

fn physical_object._current_appearance() { if !this._is_moved { super._current_appearance() } }

// Only a move that a story would show is recorded. To a search, any other thing is the same once it is put back.
fn physical_object._forget_first_appearance() {
    if is_story() && this._current_appearance() != () { this._is_moved = true; }
}

/// Which word takes the plural: the last, but "cups of tea".
private fn head_of(words) {
    let at = words.index_of(|word| word in ["of", "in", "with"]);
    if at > 0 { at - 1 } else { words.len() - 1 }
}
