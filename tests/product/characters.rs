//! Characters with each of the tools. `tests/transcripts/characters` has what they do.

use crate::harness::{Folder, Run};

const ERRANDS: &str = include_str!("../transcripts/characters/errands.rhai");
const HOUSEHOLD: &str = include_str!("../transcripts/characters/household.rhai");
const SET_OFF: &str = r#"install_object(locked_vault(), the("shed")); the("Ann").pursue(#{ holds: the("gem") }); tick(2);"#;

fn folder_with(world: &str) -> Folder {
    let folder = Folder::new();
    folder.write("world.rhai", world);
    folder
}

fn prompt(folder: &Folder, input: &str) -> Run {
    folder.run(&["world.rhai", "--seed", "1"], input)
}

#[test]
fn a_plan_goes_on_after_a_restore() {
    let folder = folder_with(ERRANDS);
    prompt(&folder, &format!("{SET_OFF}\n:save midway.json")).never_says("(success)");
    prompt(&folder, ":restore midway.json\n:mind Ann\n:tick 5")
        .says("2. unlock door with iron key")
        .says("(success)");
}

#[test]
fn a_search_goes_on_after_a_restore() {
    let folder = folder_with(&ERRANDS.replace(
        r#"("Ann");
let gem"#,
        r#"("Ann", #{ effort: 1 });
let gem"#,
    ));
    prompt(&folder, &format!("{SET_OFF}\n:save midway.json")).never_says("Ann goes");
    prompt(&folder, ":restore midway.json\n:tick 60").says("(success)");
}

#[test]
fn a_menu_is_open_after_a_restore() {
    let folder = folder_with(HOUSEHOLD);
    prompt(&folder, "play_game()\ntalk to cora\n2\n:save midway.json");
    prompt(&folder, ":restore midway.json\n1").says("Soup it is.");
}

#[test]
fn a_program_can_send_back_a_choice() {
    let run = folder_with(HOUSEHOLD).run(
        &["play", "world.rhai", "--json"],
        "talk to cora\nactions\n1) Who are you?",
    );
    run.says(r#""value":["1) Who are you?","#);
    assert!(run.last_line().contains("The cook."));
}

#[test]
fn search_wins_through_a_menu() {
    let world = r#"
        import "people/talker";
        story("you");
        class("oracle", "talker");
        fn oracle.choices(asker) { [#{ text: "Bye." }, #{ text: "A riddle?", then: "riddle" }] }
        fn oracle.riddle(asker) { [#{ text: "A fish." }, #{ text: "Time.", then: "yield_up" }] }
        fn oracle.yield_up(asker) { asker.win_game("Right."); }
        let cave = make_place("cave");
        for it in [make_person("hero"), make_oracle("Pythia")] { install_object(it, cave); }
    "#;
    folder_with(world)
        .run(&["explore", "world.rhai"], "")
        .exits(0)
        .says("2) Time.");
}

#[test]
fn a_guests_planner_plans_within_its_share() {
    let folder = folder_with(ERRANDS);
    let guest = r#"
        import "people/planner";
        install_object(make_planner("Bo"), the("hall"));
        the("Bo").pursue(#{ holds: the("gem") });
    "#;
    folder.write("bo.rhai", guest);
    let input = r#"install_object(locked_vault(), the("shed"));
        :tick 20
        holder_of(the("gem")).name()"#;
    let run = folder.run(&["world.rhai", "--guest", "bo.rhai"], input);
    assert_eq!(run.never_says("error").last_line(), r#""Bo""#);
}
