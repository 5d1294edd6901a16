//! `askworld explore` in games as people write them: guessed words, questions, and faulty
//! walkthroughs.

use serde_json::{Value as Json, json};

use crate::explore::explored;
use crate::harness::{Folder, Run, askworld, project};

fn puzzle(name: &str) -> String {
    std::fs::read_to_string(project(&format!("tests/puzzles/{name}.rhai"))).unwrap()
}

fn win_of(script: &str) -> Json {
    let steps = explored(script, &[])["steps"].as_array().unwrap().clone();
    steps.iter().map(|it| it["move"].clone()).collect()
}

fn from(world: &str, walkthrough: &str, flags: &[&str]) -> Run {
    Folder::new()
        .write("w.rhai", world)
        .write("w.txt", walkthrough)
        .run(
            &[&["explore", "w.rhai", "--from", "w.txt"], flags].concat(),
            "",
        )
}

#[test]
fn a_rule_that_reads_its_second_noun_gets_each_pair() {
    assert_eq!(win_of(&puzzle("two-nouns")), json!(["tie rope to pine"]));
}

#[test]
fn a_topic_that_the_code_mentions_is_tried() {
    assert_eq!(
        win_of(&puzzle("secret-topic")),
        json!(["ask sage about grail"])
    );
}

#[test]
fn an_answer_that_the_code_mentions_is_tried() {
    let world = puzzle("question").replace("line == \"1\"", "line == \"swordfish\"");
    assert_eq!(win_of(&world), json!(["question Ann", "swordfish"]));
}

#[test]
fn an_order_is_tried_on_whoever_might_obey() {
    let world = r#"class("porter", "person"); fn porter.why_not_obey(action) {}
        class("gong", "thing");
        fn gong.instead_of_push(action) { if action.actor == the("Tom") { the("Hero").win_game("Bong."); } "Hm." }
        let hall = make_place("Hall");
        for it in [make_person("Hero"), make_porter("Tom"), make_gong("gong")] { install_object(it, hall); }"#;
    assert_eq!(win_of(world), json!(["Tom, push gong"]));
}

#[test]
fn a_walkthroughs_own_answer_is_followed() {
    let world = puzzle("question").replace("line == \"1\"", "line.len() == 9");
    from(&world, "> question ann\n> swordfish\n", &[])
        .exits(0)
        .says("a win in 2 moves");
}

#[test]
fn a_walkthroughs_first_slip_is_named_with_its_line() {
    let world = "import \"cloak\";";
    from(
        world,
        "> w\n> hnag cloak on hook\n> e\n> s\n> read message\n",
        &[],
    )
    .says("Line 2 of the walkthrough, `hnag cloak on hook`, is not understood.");
    let refused = from(
        world,
        "> u\n> w\n> hang cloak on hook\n> e\n> s\n> read message\n",
        &["--json"],
    );
    let slip = &refused.exits(0).json_lines()[0]["slip"];
    assert_eq!(json!([slip["line"], slip["kind"]]), json!([1, "refused"]));
    from(&puzzle("timer-error"), "> push bell\n> z\n", &[])
        .exits(1)
        .says("`push bell`, meets a script error")
        .says("Hreo");
}

#[test]
fn a_win_through_a_script_error_fails_the_exit_status() {
    let world = r#"class("cat", "person"); fn cat.clock_tick() { this.purr() }
        let hall = make_place("Hall"); can_go(hall, "east", make_place("Yard"));
        install_object(make_person("Hero"), hall); install_object(make_cat("cat"), hall);
        fn person.pray() { if this.location() == the("Yard") { this.win_game("Amen."); } } verb("person.pray", "pray");"#;
    Folder::new()
        .write("w.rhai", world)
        .run(&["explore", "w.rhai"], "")
        .exits(1)
        .says("The win passes through a script error, at move 1.");
}

#[test]
fn a_fact_in_the_players_memory_slot_is_part_of_a_state() {
    let world = r#"import "people/protagonist"; class("hero", "protagonist", #{ memory: [] });
        fn hero.study() { if this.memory.is_empty() { this.memory.push("spell"); } } verb("hero.study", "study");
        fn hero.cast() { if "spell" in this.memory { this.win_game("Poof."); } } verb("hero.cast", "cast");
        install_object(make_hero("Hero"), make_place("Hall"));"#;
    from(world, "> study\n> cast\n", &[])
        .exits(0)
        .says("a win in 2 moves");
}

#[test]
fn the_findings_do_not_depend_on_the_number_of_cores() {
    let mine = project("tests/puzzles/mine.rhai");
    let with = |jobs| {
        askworld(
            &["explore", mine.to_str().unwrap(), "--json", "--jobs", jobs],
            "",
        )
        .json_lines()
    };
    assert_eq!(with("1"), with("3"));
}

#[test]
fn a_move_is_run_again_once_anything_that_it_read_has_changed() {
    let hall = r#"class("hero", "person", #{ is_ready: false }); let hall = make_place("Hall");
        install_object(make_hero("Hero"), hall); let pin = make_object("pin"); let box = make_object("box");
        verb("hero.prepare", "prepare"); verb("hero.leap", "leap");"#;
    let changes_and_tests = [
        ("this.is_ready = true", "this.is_ready"),
        (
            "put_inside(the(\"pin\"), the(\"box\"))",
            "holder_of(the(\"pin\")) != ()",
        ),
        (
            "put_inside(the(\"pin\"), the(\"box\"))",
            "contents_of(the(\"box\")).len() == 1",
        ),
        (
            "if objects(\"thing\").is_empty() { make_thing(); }",
            "!objects(\"thing\").is_empty()",
        ),
        (
            "can_go(the(\"Hall\"), \"up\", the(\"Hall\"))",
            "\"up\" in this.location().exits()",
        ),
    ];
    for (change, test) in changes_and_tests {
        let world = format!(
            "{hall} fn hero.prepare() {{ {change}; }}
            fn hero.leap() {{ for i in 0..9 {{ this.name(); }} if {test} {{ this.win_game(\"Up.\"); }} }}"
        );
        assert_eq!(win_of(&world), json!(["prepare", "leap"]), "{test}");
    }
}

#[test]
fn a_refusal_is_named_before_the_mistake_that_it_leads_to_and_stays_the_authors_line() {
    let cloak = "import \"cloak\";";
    from(cloak, "> u\n> hang cloak on hook\n", &[])
        .exits(1)
        .says("Line 1 of the walkthrough, `u`, is refused.")
        .says("Line 2 of the walkthrough, `hang cloak on hook`, is not understood.");
    let world = r#"let hall = make_place("Hall"); install_object(make_person("Hero"), hall);
        class("bell", "object", #{ rings: 0 }); fn bell.clock_tick() { this.rings = min(this.rings + 1, 2); }
        install_object(make_bell("bell"), hall);
        fn person.pray() { this.win_game("Amen."); } verb("person.pray", "pray");"#;
    from(world, "> go north\n> pray\n", &[]).says("1. go north");
}

#[test]
fn a_command_that_fails_is_named_and_the_search_goes_on() {
    let world = r#"install_object(make_person("Hero"), make_place("Hall"));
        fn person.hum() { 1 / 0 } verb("person.hum", "hum");
        fn person.pray() { this.win_game("Amen."); } verb("person.pray", "pray");"#;
    from(world, "> hum\n> pray\n", &[])
        .exits(1)
        .says("Line 1 of the walkthrough, `hum`, meets a script error.")
        .says("a win in 1 move");
}

#[test]
fn a_walkthrough_that_a_guess_must_finish_still_has_its_detours_tried() {
    let world = r#"class("porter", "person"); fn porter.why_not_obey(action) {}
        class("gong", "thing");
        fn gong.instead_of_push(action) { if action.actor == the("Tom") { the("Hero").win_game("Bong."); } "Hm." }
        fn person.despair() { this.lose_game("Alas."); } verb("person.despair", "despair");
        let hall = make_place("Hall"); let yard = make_place("Yard"); can_go(hall, "east", yard);
        install_object(make_person("Hero"), hall);
        for it in [make_porter("Tom"), make_gong("gong")] { install_object(it, yard); }"#;
    from(world, "> east\n", &[])
        .says("has not won after its 1 move")
        .says("despair, in place of move 1, 2")
        .never_says("It got as far as");
}
