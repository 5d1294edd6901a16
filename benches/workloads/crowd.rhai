//! Large worlds, on the library's own classes.

class("ledger", "object", #{ list: vector(), index: table() });
fn ledger.append(n) { this.list.push(n); }
fn ledger.file(n) { this.index[`key ${n}`] = n; }

fn make_things(count) { for i in 0..count { make_thing(`thing-${i}`); } }
fn install_made() { let hall = the("hall"); for thing in objects("thing") { install_object(thing, hall); } }
fn find_things(count) { for i in 0..count { the(`thing-${i}`); } }
fn move_things() { let yard = the("yard"); for thing in objects("thing") { thing.move_to(yard); } }
fn destroy_things() { for thing in objects("thing") { destroy(thing); } }
fn append(count) { let ledger = the("ledger"); for i in 0..count { ledger.append(i); } }
fn file(count) { let ledger = the("ledger"); for i in 0..count { ledger.file(i); } }

/// Restless people who walk in and out of the hall, where the things are.
fn add_people(count) { for i in 0..count { install_object(make_person(#{ restlessness: 0.5 }), the("hall")); } }

can_go_both_ways(make_place("hall"), "north", "south", make_place("yard"));
make_ledger("ledger");
