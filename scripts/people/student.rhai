//! A person who may or may not be dressed.

class("student", "person", #{ is_dressed: true });

/// Whether the student has clothes on.
fn student.is_dressed() { this.is_dressed }
verb("student.is_dressed", "is-dressed", #{ listed: false });

/// Takes the clothes off.
fn student.get_undressed() {
    this.say("brrrrr...its cold!");
    this.is_dressed = false;
}
verb("student.get_undressed", ["get undressed", "undress", "strip"]);

/// Puts the clothes back on.
fn student.get_dressed() {
    this.say("I feel much better now.");
    this.is_dressed = true;
}
verb("student.get_dressed", ["get dressed", "dress"]);
