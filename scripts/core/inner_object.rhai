//! The root of the library's own machinery: players, narrators and the parser.
//!
//! An inner object is no part of the world. It is not among `objects()`, and it does not inherit from `object`.
//! It works on behalf of its caller, so `speaker()` and `sender()` pass over it.

class("inner_object", #{ _protocol_states: #{}, _protocol_pasts: #{} });

/// Runs once, when the object is made.
fn inner_object.init() {}

/// The name that the object was made with.
fn inner_object.name() { name_of(this) }

/// The name of the object's class.
fn inner_object.class() { class_of(this) }

/// Whether the object is of class `kind`, or of a class that inherits from it.
fn inner_object.is_a(kind) { instance_of(this, kind) }

/// Whether the object has a method for `message`.
fn inner_object.responds_to(message) { has_method(this, message) }
