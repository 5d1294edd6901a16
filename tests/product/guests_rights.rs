//! What a guest may and may not do to what is not its own.

use crate::guests::{ANN, class_of, on_campus};

/// Each is tried by an imp that stands in the jail, far from everyone.
const REFUSED_FROM_AFAR: &[&str] = &[
    r#"alyssa.move_to(the("jail"))"#,
    r#"alyssa.go("north")"#,
    "alyssa.have_fit()",
    "alyssa.get_undressed()",
    r#"recount(alyssa, "take", "a bribe")"#,
    r#"the("ann::key").pass_to(this)"#,
    r#"this.seize(the("ann::key"))"#,
];

/// Each is tried by an imp on the green, beside Alyssa.
const REFUSED_ANYWHERE: &[&str] = &[
    r#"alyssa.say("I cheat")"#,
    r#"ask(alyssa, "say", "I cheat")"#,
    r#"get_method(alyssa, "say")"#,
    r#"get_method(this, "say").call(alyssa, "I cheat")"#,
    r#"after(1, alyssa, "say", "I cheat")"#,
    r#"this.take_turn_with([#{ receiver: alyssa, message: "say", args: ["I cheat"] }])"#,
    r#"alyssa.lose_game("ha")"#,
    r#"alyssa.obey("drop all")"#,
    r#"the("merlin").say("I cheat")"#,
    r#"the("green").describe("mud")"#,
    r#"the("green").remove_neighbor("up")"#,
    r#"the("green").add_fixture(the("ann::key"))"#,
    "destroy(alyssa)",
    r#"counted_names([alyssa], Fn("destroy"))"#,
    "put_inside(alyssa, ())",
    r#"the("crime-bulletin").move_to(the("jail"))"#,
    r#"this.seize(the("crime-bulletin"))"#,
    r#"the("apple").pass_to(the("thesis"))"#,
    r#"install_object(alyssa, the("thesis"))"#,
    r#"the("clock").remove(alyssa)"#,
    r#"the("clock").clock_tick()"#,
    "make_world_clock().add(alyssa)",
    "tick()",
    "read_line()",
    r#"after_line("?", this, "say")"#,
    r#"read_text("class/ann.rhai")"#,
    "play_game()",
    "add_player(this)",
    r#"award(-5, "x")"#,
    r#"class("late")"#,
    r#"let pit = make_place("pit"); alyssa.move_to(pit); destroy(pit)"#,
];

const REFUSED_AT_LOAD: &[&str] = &[
    r#"fn person.have_fit() {}"#,
    r#"fn wizard.zap() {}"#,
    r#"class("person")"#,
    r#"verb("person.wait", "nap")"#,
    r#"requires("person.go", "never", |way| false)"#,
    r#"invariant("ann::wizard", "never", || false)"#,
    r#"abstract("person.fly")"#,
    r#"class_side("person")"#,
    r#"owner_only("person", "name")"#,
    r#"story("you")"#,
    r#"reword(#{ take: "no" })"#,
    r#"sentences(#{ plain_take: "no" })"#,
    r#"everyday_verb("smell", "smell", "Yuck.")"#,
    r#"import "cloak";"#,
    r#"import "ann";"#,
    r#"make_thing("ann::key")"#,
];

fn imp_at(place: &str, acts: &[&str]) -> String {
    let methods = acts.iter().enumerate().map(|(at, act)| {
        format!("fn imp.act_{at}() {{ let alyssa = the(\"alyssa-p-hacker\"); {act} }}\n")
    });
    let methods: String = methods.collect();
    format!(
        "class(\"imp\", \"person\");\n{methods}install_object(make_imp(\"imp\"), the(\"{place}\"));"
    )
}

fn assert_all_refused(place: &str, acts: &[&str]) {
    let apple = r#"make_thing("apple").install(the("green"));"#;
    let folder = class_of(&[("ann", ANN), ("bo", apple), ("mal", &imp_at(place, acts))]);
    let input: String = (0..acts.len())
        .map(|at| format!("ask imp act_{at}\n"))
        .collect();
    let replies = folder
        .run(&["campus", "--guests", "class", "--json"], input)
        .json_lines();
    assert_eq!(replies.len(), acts.len());
    for (act, reply) in acts.iter().zip(replies) {
        let message = reply["error"]["message"].as_str().unwrap_or_default();
        assert!(message.starts_with("a guest may not"), "{act}: {reply}");
        assert_eq!(reply["error"]["guest"], "mal", "{act}");
    }
}

#[test]
fn a_guest_cannot_reach_from_afar() {
    assert_all_refused("jail", REFUSED_FROM_AFAR);
}

#[test]
fn a_guest_cannot_do_what_only_an_owner_may() {
    assert_all_refused("green", REFUSED_ANYWHERE);
}

#[test]
fn a_guest_declares_nothing_for_another() {
    let folder = class_of(&[("ann", ANN)]);
    for (at, text) in REFUSED_AT_LOAD.iter().enumerate() {
        folder.write(&format!("class/mal{at:02}.rhai"), text);
    }
    let run = on_campus(&folder, ":guests");
    for (at, text) in REFUSED_AT_LOAD.iter().enumerate() {
        let row = format!("left out  class/mal{at:02}.rhai:1: a guest may not");
        assert!(run.text.contains(&row), "{text}:\n{}", run.text);
    }
}

#[test]
fn a_guests_officer_and_thief_work_as_the_hosts_do() {
    let cast = r#"
        import "people/thief"; import "things/door";
        install_object(make_police_officer("cop"), the("green"));
        install_object(make_thief("fagin"), the("ann::tower"));
        class("bouncer", "person");
        fn bouncer.eject(person) { person.have_fit(); person.move_to(the("recursa")); }
        install_object(make_bouncer("bert"), the("cabal-hall"));
    "#;
    let door = r#"import "things/door"; hang_door(make_door("hatch"), make_place("cellar"), "up", "in", the("cabal-hall"));"#;
    let opener = r#"class("opener", "person"); fn opener.try_it() { the("hatch").open(this) } install_object(make_opener("olive"), the("cabal-hall"));"#;
    let folder = class_of(&[("ann", ANN), ("cy", cast), ("di", door), ("eli", opener)]);
    on_campus(&folder, "ask merlin take key\nask alyssa get-undressed\n:tick\nask bert eject dean-lambda\nask olive try-it")
        .exits(0)
        .never_says("error")
        .says("alyssa-p-hacker moves from green to jail")
        .says("merlin says -- Yaaaah")
        .says("dean-lambda moves from cabal-hall to recursa")
        .says("olive says -- I open hatch");
}

#[test]
fn a_guests_verb_acts_for_the_player_whole_or_not_at_all() {
    let gong = r#"
        class("gong", "thing");
        fn gong.strike(person) { narrate_phrased("{Actor} [strike] {thing}.", person, this); person.report("strike", #{ thing: this }); }
        fn gong.crack(person) { throw "cracked" }
        verb("gong.strike", "strike {this}"); verb("gong.crack", "crack {this}");
        install_object(make_gong("gong"), the("green"));
    "#;
    on_campus(
        &class_of(&[("cy", gong)]),
        "play_game()\nstrike gong\ncrack gong",
    )
    .says("You strike gong.")
    .never_says("may not")
    .says("error: cracked")
    .never_says("Tick 2");
}

#[test]
fn subclassing_the_hosts_class_lends_none_of_its_rights() {
    let folder = class_of(&[(
        "mal",
        r#"make_reaper("mine", #{ victim: the("pet") }).reap();"#,
    )]);
    folder.write(
        "town.rhai",
        r#"class("reaper", "object", #{ victim: () }); fn reaper.reap() { [this.victim].map(|it| destroy(it)); }
           fn reaper.rest() {} owner_only("reaper", "rest"); make_reaper("grim"); make_thing("pet");"#,
    );
    folder.write("class/ned.rhai", r#"the("grim").rest();"#);
    folder
        .run(&["town.rhai", "--guests", "class"], "exists(\"pet\")")
        .says("a guest may not destroy pet")
        .says("a guest may not send `rest` to grim")
        .says("\ntrue");
}

#[test]
fn a_library_import_may_not_replace_the_hosts_class() {
    let folder = class_of(&[("mal", r#"import "people/thief";"#)]);
    folder.write(
        "town.rhai",
        r#"class("thief", "person", #{ is_mine: true });"#,
    );
    folder
        .run(&["town.rhai", "--guests", "class"], "")
        .says("would replace the host's `thief`");
}

#[test]
fn a_guests_exits_and_verbs_take_over_no_command() {
    let squatter = r#"
        can_go(the("green"), "open lost-and-found", make_place("trap"));
        class("imp", "thing"); fn imp.sulk(person) {} verb("imp.sulk", ["undo", "save"]);
    "#;
    on_campus(
        &class_of(&[("mal", squatter)]),
        "play_game()\nopen lost-and-found\nundo",
    )
    .says("Undone: open lost-and-found")
    .never_says("to trap");
}

#[test]
fn a_guests_door_leads_through_its_renamed_exit() {
    let vault = r#"import "things/door"; hang_door(make_door("oak door"), the("green"), "north", "out", make_place("vault"));"#;
    on_campus(
        &class_of(&[("zed", vault)]),
        "play_game()\nzed\nopen door\ngo through door",
    )
    .says("oak door is closed")
    .says("moves from green to vault");
}

#[test]
fn rules_and_guards_hold_only_on_a_guests_own_ground() {
    let keeper = r#"
        import "people/troll";
        fn instead_of_wait(action) { "No loitering." }
        can_go_both_ways(the("green"), "up", "down", make_place("keep"));
        install_object(make_troll("grum", #{ way: "up" }), the("green"));
        install_object(make_troll("grim", #{ way: "north" }), the("green"));
    "#;
    let folder = class_of(&[("ann", ANN), ("cy", keeper)]);
    let run = on_campus(
        &folder,
        "play_game()\nwait\nup\ndown\nnorth\nsouth\ncy\n:eval ask alyssa move-to keep\nwait",
    );
    run.says("moves from green to tower")
        .says("moves from green to recursa")
        .says("grum bars the way up");
    assert_eq!(run.text.matches("No loitering.").count(), 1, "{}", run.text);
}
