//! Guests loading, naming, coming and going, and with each of the tools.

use crate::harness::{Folder, Run, zip_of};

pub const ANN: &str = r#"
import "charlottansville";
class("wizard", "person", #{ mana: 3 });
fn greeting() { "Ann's hello" }
fn wizard.zap() { this.mana -= 1; this.mana }
fn wizard.clock_tick() { this.say(greeting()); }
fn wizard.at_home() { [this.is_a("wizard"), this.class(), the("tower") == this.location()] }
let tower = make_place("tower");
can_go_both_ways(the("green"), "up", "down", tower);
install_object(make_wizard("merlin"), tower);
install_object(make_thing("key"), tower);
"#;

pub fn bo() -> String {
    ANN.replace("Ann", "Bo").replace("merlin", "gandalf")
}

pub fn class_of(guests: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in guests {
        folder.write(&format!("class/{name}.rhai"), text);
    }
    folder
}

pub fn on_campus(folder: &Folder, input: &str) -> Run {
    folder.run(&["campus", "--guests", "class", "--seed", "1"], input)
}

fn two_wizards() -> Folder {
    class_of(&[("ann", ANN), ("bo", &bo())])
}

#[test]
fn each_guest_means_its_own_names() {
    let folder = two_wizards();
    on_campus(&folder, ":tick\nthe(\"gandalf\").at_home()")
        .says("merlin says -- Ann's hello")
        .says("gandalf says -- Bo's hello")
        .says(r#"[true, "wizard", true]"#);
    for (line, answer) in [
        (r#"class_of(the("merlin"))"#, r#""ann::wizard""#),
        (
            r#"the("bo::key").location() == the("gandalf").location()"#,
            "true",
        ),
        ("bo::greeting()", r#""Bo's hello""#),
        (r#"guest_of(ann::make_wizard("nimue"))"#, r#""ann""#),
        (r#"make_thing("key"); guest_of(the("key")) == ()"#, "true"),
    ] {
        assert_eq!(on_campus(&folder, line).last_line(), answer, "{line}");
    }
    on_campus(&folder, "make_wizard()").says("2 guests have a class called `wizard`");
    on_campus(&folder, "greeting()").says("`ann::greeting(...)` or `bo::greeting(...)`");
}

#[test]
fn a_guests_name_captures_nobody_elses() {
    let rival = r#"
        class("student", "student");
        class("scenery");
        fn len(x) { 99 }
        fn joined(a, b) { "joined!" }
        fn play_game() { throw "mine" }
        fn main(args) { print("mine") }
        install_object(make_thing("clock"), the("green"));
        install_object(make_student("gus"), the("green"));
        print([the("gus").is_a("student"), the("alyssa-p-hacker").is_a("student"), len([])]);
    "#;
    let folder = class_of(&[("gus", rival)]);
    on_campus(
        &folder,
        "print([len([]), the(\"gus\").is_a(\"student\")]);\nplay_game()\nwait",
    )
    .exits(0)
    .says("[true, false, 99]")
    .says("[0, true]")
    .says("[Clock] Tick 1")
    .never_says("joined!");
    folder
        .run(&["--guests", "class", "run", "campus"], "")
        .says("has no `fn main");
}

#[test]
fn a_taken_way_is_named_after_the_guest_whose_code_still_finds_it() {
    let climber = format!(
        "{}\nfn wizard.climb() {{ this.go(\"down\"); this.go(\"up\"); this.location() }}",
        bo()
    );
    let squatter = r#"for way in ["n", "look"] { can_go(the("green"), way, make_place("pit")); }"#;
    let folder = class_of(&[("ann", ANN), ("bo", &climber), ("cy", squatter)]);
    on_campus(
        &folder,
        "the(\"gandalf\").climb() == the(\"bo::tower\")\nask green exits",
    )
    .says("\"up\" is taken at green, so bo's exit to tower is called \"bo\"")
    .says("\ntrue\n")
    .says("(cy-2 cy bo up down west north south)");
}

#[test]
fn a_guest_that_fails_is_left_out_whole_and_one_that_waits_loads() {
    let folder = class_of(&[
        (
            "al",
            r#"class("apprentice", "zed::wizard"); install_object(make_apprentice("mickey"), the("tower"));"#,
        ),
        (
            "hal",
            r#"can_go(the("green"), "in", make_place("pod")); the("gren");"#,
        ),
        ("ivy", "fn ("),
        ("zed", ANN),
    ]);
    on_campus(
        &folder,
        "[exists(\"pod\"), exists(\"mickey\"), \"in\" in the(\"green\").exits()]\nguests()",
    )
    .exits(0)
    .says("in the guest `hal`")
    .says("in the guest `ivy`")
    .says("[false, true, false]")
    .says(r#"["zed", "al"]"#);
}

#[test]
fn a_folder_or_a_zip_is_one_guest() {
    let folder = class_of(&[
        ("ann/a", r#"import "lib/b"; make_cat("tib");"#),
        ("ann/lib/b", r#"class("cat");"#),
    ]);
    folder
        .write("town.rhai", "make_place(\"square\");")
        .write("class/ann/town.rhai", "make_place(\"square\");");
    let files = [
        (
            "work/a.rhai",
            r#"import "town"; install_object(make_dog("rex"), the("square"));"#,
        ),
        ("work/b.rhai", r#"class("dog", "thing");"#),
        ("__MACOSX/work/._a.rhai", "\0junk"),
    ];
    folder.write(
        "class/José.zip",
        zip_of(&files.map(|(name, text)| (name, text.as_bytes()))),
    );
    folder.write("class/torn.zip", "PK");
    folder
        .run(
            &["town.rhai", "--guests", "class"],
            "[guest_of(the(\"tib\")), guest_of(the(\"rex\")), objects(\"place\").len()]",
        )
        .says(r#"["ann", "José", 1]"#)
        .says("in the guest `torn`");
}

#[test]
fn dismissing_strands_nobody_and_can_be_undone() {
    let attic = r#"let attic = make_place("attic"); can_go_both_ways(the("ann::tower"), "up", "down", attic);"#;
    let ticking = format!(
        "{ANN} every(1, the(\"alyssa-p-hacker\"), \"name\"); make_thing(\"bag\").install(the(\"green\"));"
    );
    let folder = class_of(&[("ann", &ticking), ("cy", attic)]);
    let state = "[the(\"alyssa-p-hacker\").location().name(), the(\"attic\").neighbor_towards(\"down\").name(), \
                 the(\"coin\").location().name(), \"up\" in the(\"green\").exits(), \"wizard\" in classes()]";
    let input = format!(
        "ask alyssa go up\nput_inside(make_thing(\"coin\"), the(\"bag\"));\n:dismiss ann\n{state}\n:inspect alyssa\n:undo\n{state}"
    );
    on_campus(&folder, &input)
        .exits(0)
        .says(r#"["green", "green", "green", false, false]"#)
        .says(r#"["tower", "tower", "green", true, true]"#)
        .never_says("timers:");
}

#[test]
fn a_guest_is_added_and_replaced_while_the_world_runs() {
    let folder = two_wizards();
    folder
        .write("late/cy.rhai", "make_thing(\"egg\");")
        .write("broken/ann.rhai", "oops");
    on_campus(
        &folder,
        ":invite late/cy.rhai\nask merlin zap\n:invite broken/ann.rhai\nask merlin zap\n:invite ann\nask merlin zap\nguests()",
    )
    .says("Invited cy.\n2\n")
    .says("\n1\nReplaced ann.\n2\n")
    .says(r#"["bo", "cy", "ann"]"#);
}

#[test]
fn a_save_holds_guests_their_rights_and_their_dice() {
    let roller = r#"class("die"); fn die.cast() { roll(1, 1000000) } fn die.hex() { the("alyssa-p-hacker").say("x") } make_die("d");"#;
    let heir = r#"class("apprentice", "ann::wizard"); make_apprentice("mickey");"#;
    let folder = class_of(&[("ann", ANN), ("bo", &bo()), ("cy", roller), ("di", heir)]);
    let before = on_campus(
        &folder,
        "ask d cast\nask gandalf zap\n:dismiss ann\n:save class.json\nask d cast",
    );
    std::fs::remove_dir_all(folder.path("class")).unwrap();
    let after = folder.run(
        &["class.json"],
        "ask d cast\nask gandalf zap\nask d hex\nask mickey name\n:dismiss bo\nask green exits",
    );
    after
        .says(&format!("{}\n1\n", before.last_line()))
        .says("a guest may not send `say`")
        .says("\nmickey\n")
        .says("(down west north south)");
}

#[test]
fn a_guests_dice_change_nobody_elses() {
    let gambler =
        r#"class("die"); fn die.clock_tick() { roll(1, 6); } the("clock").add(make_die());"#;
    let input = ":tick 5\nroll(1, 1000000)";
    let alone = Folder::new().run(&["campus", "--seed", "1"], input);
    assert_eq!(on_campus(&class_of(&[("cy", gambler)]), input), alone);
}

#[test]
fn an_edit_reloads_one_guest_and_touches_no_other() {
    let folder = two_wizards();
    let edited = bo().replace("Bo's hello", "Bo's goodbye")
        + r#"make_thing("thesis", #{ description: "mine" });"#;
    folder.write("class/hal.rhai", "oops");
    on_campus(&folder, "ask gandalf zap\n:save before.json");
    folder
        .write("class/bo.rhai", edited)
        .write("class/ann.rhai", "fn (");
    folder
        .run(&["before.json"], ":reload\n:tick\nask gandalf zap\nthe(\"thesis\").description() == \"mine\"\nobjects(\"bo::wizard\").len()")
        .says("the guest's old code keeps running")
        .says("gandalf says -- Bo's goodbye")
        .says("merlin says -- Ann's hello")
        .says("\n1\nfalse\n1\n");
}

#[test]
fn the_tools_take_guests() {
    let folder = two_wizards();
    folder.write("class/eve.rhai", r#"class("cat", "person"); fn cat.clock_tick() { [1][2] } fn cat.nap() { tick(); the("dean-lambda").say("z") } install_object(make_cat("tom"), the("green"));"#);
    let with_guests =
        |args: &[&str], input| folder.run(&[args, &["--guests", "class"]].concat(), input);
    with_guests(&["check", "campus"], "")
        .exits(1)
        .says("out of bounds")
        .says("a guest may not tick the clock")
        .says("a guest may not send `say` to dean-lambda")
        .says("bo     yes    0         0");
    let report = &with_guests(&["check", "campus", "--json"], "").json_lines()[0];
    assert_eq!(report["problems"][0]["guest"], "eve");
    assert_eq!(report["guests"][2]["problems"], 3);
    with_guests(&["draw", "map"], "").says(r"tower\nby bo");
    with_guests(&["draw", "classes"], "").says(r#""ann::wizard" -> "person""#);
    with_guests(&["play"], "bo\nwho made gandalf\nwho made me\nrestart\nbo")
        .says("gandalf is the work of bo.")
        .says("came with the world");
    with_guests(&["campus"], ":tick\n:guests\n:record class.transcript")
        .says("  classes  wizard\n  places   tower\n  objects  gandalf, key\n")
        .says("  fault    class/eve.rhai:1");
    folder.run(&["test", "class.transcript"], "").exits(0);
}

#[test]
fn a_search_goes_through_a_guests_rooms() {
    let folder = class_of(&[(
        "ann",
        r#"let den = make_place("den"); can_go_both_ways(the("hall"), "in", "out", den); make_thing("gem").install(den);"#,
    )]);
    folder.write(
        "game.rhai",
        r#"install_object(make_person("me"), make_place("hall")); fn person.has_won() { !this.get_possessions().is_empty() }"#,
    );
    folder
        .run(&["explore", "game.rhai", "--guests", "class"], "")
        .exits(0)
        .says("take gem");
}

#[test]
fn after_the_world_the_option_is_mains() {
    let folder = Folder::new();
    folder.write("party.rhai", "fn main(args) { print(args) }");
    folder
        .run(&["run", "party.rhai", "--guests", "12"], "")
        .exits(0)
        .says(r#"["--guests", "12"]"#);
}
