//! `askworld explore`: its three answers, and what a state is.

use serde_json::{Value as Json, json};

use crate::harness::{Folder, askworld, project};
#[cfg(unix)]
use crate::terminal::Terminal;

pub fn explored(script: &str, flags: &[&str]) -> Json {
    let args = [&["explore", "puzzle.rhai", "--json"], flags].concat();
    Folder::new()
        .write("puzzle.rhai", script)
        .run(&args, "")
        .json_lines()
        .remove(0)
}

/// A puzzle with one move and a slot `n`, which is won when `n` is negative.
fn one_move(perform: &str, more: &str) -> String {
    format!(
        "class(\"p\", \"puzzle\", #{{ n: 0, it: () }}); fn p.moves() {{ [0] }} fn p.is_won() {{ this.n < 0 }} fn p.perform(move) {{ {perform} }} make_p(\"p\"); {more}"
    )
}

#[test]
fn the_sample_puzzles_get_their_answers_and_exit_codes() {
    let explore = |name: &str| {
        askworld(
            &[
                "explore",
                project(name).to_str().unwrap(),
                "--max-states",
                "500",
            ],
            "",
        )
    };
    explore("tests/puzzles/jugs-solvable.rhai")
        .exits(0)
        .says("won in 6 moves")
        .never_says("dice");
    explore("tests/puzzles/jugs-impossible.rhai")
        .exits(1)
        .says("8 states");
    explore("tests/puzzles/bridges.rhai")
        .exits(0)
        .says("rope   (dice: yes)")
        .says("best chance is 0.64.");
    explore("tests/puzzles/endless.rhai")
        .exits(3)
        .says("--max-states");
}

#[test]
fn each_streak_has_its_answer_and_a_win_replays() {
    askworld(&["explore", "streak/sentry"], "").exits(1);
    askworld(&["explore", "streak/distant"], "")
        .exits(0)
        .never_says("dice");
    askworld(&["explore", "streak/goldbach", "--max-steps", "100000"], "")
        .exits(3)
        .says("--max-steps");
    let folder = Folder::new();
    folder
        .run(&["explore", "streak", "--transcript", "win.transcript"], "")
        .exits(0)
        .says("not certain");
    assert!(folder.read("win.transcript").ends_with(".is_won()\ntrue\n"));
    folder
        .run(&["test", "win.transcript", "--seeds", "5"], "")
        .exits(0);
}

#[test]
fn the_lighthouse_is_proved_winnable_through_its_actions() {
    let folder = Folder::new();
    folder
        .run(
            &["explore", "lighthouse", "--transcript", "win.transcript"],
            "",
        )
        .exits(0)
        .says("won in 25 moves");
    assert!(folder.read("win.transcript").contains("You have won"));
}

#[test]
fn equal_worlds_are_one_state() {
    let states = |perform: &str, more: &str| {
        explored(&one_move(perform, more), &["--max-states", "50"])["states"].clone()
    };
    assert_eq!(states("tick();", ""), 1);
    assert_eq!(states("tick();", "every(3, the(\"p\"), \"name\");"), 3);
    assert_eq!(
        states(
            "cancel(this.it); this.it = after(5, this, \"name\"); tick();",
            ""
        ),
        2
    );
    assert_eq!(
        states(
            "if exists(this.it) { destroy(this.it); } this.it = make_thing(); destroy(make_thing());",
            ""
        ),
        2
    );
    assert_eq!(states("this.it = make_thing(); destroy(this.it);", ""), 2);
    assert_eq!(
        states(
            "put_inside(the(\"a\"), ()); put_inside(the(\"a\"), this);",
            "for it in [\"a\", \"b\"] { put_inside(make_thing(it), the(\"p\")); }"
        ),
        2
    );
}

#[test]
fn a_world_with_nothing_to_win_is_a_wrong_call() {
    askworld(&["explore", "charlottansville"], "")
        .exits(2)
        .says("no way to win");
}

#[test]
fn a_game_is_searched_as_its_protagonist_unless_another_is_named() {
    let script =
        "import \"people/protagonist\"; let hall = make_place(); install_object(make_person(\"sphinx\"), hall);
        install_object(make_protagonist(\"hero\"), hall); fn protagonist.wait() { this.win_game(\"Patience.\"); }";
    assert_eq!(
        [
            explored(script, &[])["answer"].clone(),
            explored(script, &["--as", "sphinx"])["answer"].clone()
        ],
        ["yes", "no"]
    );
}

#[test]
fn a_verb_that_was_never_tried_makes_a_no_unknown() {
    let script = "install_object(make_person(\"hero\"), make_place(\"hall\"));
        fn person.chant(words) { this.win_game(words); } verb(\"person.chant\", \"chant {words:text}\");";
    let result = explored(script, &[]);
    let bound = json!({ "bound": "verbs", "message": "`person.chant` is given text that the player chooses, which could be anything" });
    assert_eq!(
        json!([result["answer"], result["stopped_by"]]),
        json!(["unknown", [bound]])
    );
}

#[test]
fn a_search_stops_at_its_time() {
    let result = explored(
        &one_move("this.n += 1;", ""),
        &["--max-seconds", "0.5", "--max-states", "1000000000"],
    );
    assert!(
        result["stopped_by"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["bound"] == "time"),
        "{result}"
    );
}

#[test]
fn time_counts_once_a_script_asks_for_it() {
    let result = explored(
        &one_move("tick(); if the(\"clock\").time() == 7 { this.n = -1; }", ""),
        &[],
    );
    assert_eq!(result["steps"].as_array().unwrap().len(), 7);
}

#[test]
fn what_cannot_be_trusted_is_unknown_with_its_reason() {
    let cases = [
        (
            "attempt(this, \"spin\");",
            "fn p.spin() { loop {} }",
            "limit",
        ),
        (
            "tick(); this.n = -1;",
            "fn p.clock_tick() { this.clock_tick() } the(\"clock\").add(the(\"p\"));",
            "limit",
        ),
        ("while chance(0.5) {}", "", "endless_dice"),
        (
            "attempt(this, \"peek\");",
            "fn p.peek() { throw roll(1, 2); }",
            "dice_rolled_back",
        ),
        (
            "this.n += 1; if this.n == 3 { throw \"snag\"; }",
            "",
            "error",
        ),
        ("if read_line() == \"please\" { this.n = -1; }", "", "input"),
    ];
    for (perform, more, bound) in cases {
        let result = explored(&one_move(perform, more), &["--max-steps", "100000"]);
        assert_eq!(
            json!([
                result["answer"],
                result["stopped_by"][0]["bound"],
                result["best_chance"]
            ]),
            json!(["unknown", bound, null]),
            "{perform}"
        );
    }
    let failed = explored(&one_move(cases[4].0, ""), &[]);
    assert_eq!(
        (
            &failed["error"]["message"],
            failed["error"]["steps"].as_array().unwrap().len()
        ),
        (&json!("snag"), 3)
    );
    assert_eq!(
        explored(
            &one_move(
                "this.n += 1; this.it = blob(50000, this.n);  this.it += `${this.n}`;",
                ""
            ),
            &["--max-memory", "16M"]
        )["stopped_by"][0]["bound"],
        "memory"
    );
}

#[test]
fn the_best_chance_is_exact_where_states_loop() {
    let result = explored(&one_move("if chance(0.000001) { this.n = -1; }", ""), &[]);
    assert_eq!(
        json!([result["certain"], result["best_chance"]]),
        json!([false, 1.0])
    );
    // A fair walk from 1 reaches 2000 before 0 once in 2000 times.
    let walk = one_move(
        "this.n += pick([-1, 1]); if this.n == 2000 { this.n = -1; }",
        "fn p.is_lost() { this.n == 0 }",
    )
    .replace("n: 0", "n: 1");
    assert!((explored(&walk, &[])["best_chance"].as_f64().unwrap() - 0.0005).abs() < 1e-12);
}

#[test]
fn a_dead_end_is_neither_lost_nor_winnable() {
    let script = one_move(
        "this.n = [[1, 3], [2, -1], [2, 2]][this.n][move];",
        "fn p.is_lost() { this.n == 3 }",
    )
    .replace("{ [0] }", "{ [0, 1] }");
    let moves: Json = explored(&script, &["--dead-ends"])["dead_end"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["move"].clone())
        .collect();
    assert_eq!(moves, json!([0, 0]));
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_control_c_reports_what_is_known() {
    let endless = project("tests/puzzles/endless.rhai");
    let folder = Folder::new();
    let mut terminal = Terminal::open(
        &folder,
        &[
            "explore",
            endless.to_str().unwrap(),
            "--max-states",
            "900000000",
        ],
    );
    terminal.sees("of at most 900,000,000");
    terminal.presses("\x03").sees("Unknown: no win was found");
    terminal.sees("interrupted");
}

#[test]
fn state_in_a_closure_is_part_of_a_state() {
    let result = explored(
        &std::fs::read_to_string(project("tests/puzzles/closure-counter.rhai")).unwrap(),
        &[],
    );
    assert_eq!(result["steps"].as_array().unwrap().len(), 3, "{result}");
}

#[test]
fn a_win_that_actions_does_not_offer_is_never_a_no() {
    let unlisted_topic =
        std::fs::read_to_string(project("tests/puzzles/secret-topic.rhai")).unwrap();
    let computed_topic = unlisted_topic.replace("topic == \"grail\"", "topic.len() == 17");
    assert_eq!(explored(&computed_topic, &[])["answer"], "unknown");
    let deaf_verb = r#"install_object(make_person("hero"), make_place("hall"));
        fn person.why_not_fly() { "No wings." } fn person.fly() { this.win_game("Flown."); } verb("person.fly", "fly");"#;
    assert_eq!(
        explored(deaf_verb, &[])["steps"].as_array().unwrap().len(),
        1
    );
}

fn path(name: &str) -> String {
    project(name).display().to_string()
}

#[test]
fn a_game_too_large_to_see_whole_is_won_by_novelty_and_the_win_replays() {
    let folder = Folder::new();
    let run = folder.run(
        &[
            "explore",
            &path("tests/puzzles/mine.rhai"),
            "--json",
            "--transcript",
            "win.transcript",
        ],
        "",
    );
    let result = &run.exits(0).json_lines()[0];
    assert_eq!(
        json!([result["shortest"], result["certain"], result["best_chance"]]),
        json!([false, null, null])
    );
    assert!(result["steps"].as_array().unwrap().len() < 45, "{result}");
    assert!(folder.read("win.transcript").contains("You have won"));
    folder
        .run(&["test", "win.transcript", "--seeds", "3"], "")
        .exits(0);
}

const TOWER: &str = r#"let yard = make_place("yard"); let tower = make_place("tower"); let moat = make_place("moat");
    can_go_both_ways(yard, "up", "down", tower); can_go(yard, "down", make_place("pit")); can_go(tower, "out", moat);
    install_object(make_person("hero"), yard); install_object(make_thing("crown"), make_place("vault"));
    fn person.chant(words) { if words == "xyzzy" && this.location() == the("tower") { this.win_game("Gone."); } }
    verb("person.chant", "chant {words:text}");
    fn person.juggle() { if this.location() == the("tower") { this.nothing() } } verb("person.juggle", "juggle");
    fn person.why_not_juggle() { if this.location() != the("tower") { "No room." } }
    fn person.never_sent() {}
    fn after_go(action) { if action.actor.location() == the("moat") { action.actor.lose_game("Splash."); } }"#;

#[test]
fn around_a_walkthrough_each_spoiling_move_is_named_for_what_is_known_of_it() {
    let folder = Folder::new();
    folder.write("w.rhai", TOWER).write(
        "w.transcript",
        "> play_game()\n> u\n> d\n> go back\n> chant xyzzy\n",
    );
    let run = folder.run(
        &["explore", "w.rhai", "--from", "w.transcript", "--json"],
        "",
    );
    let result = &run.exits(0).json_lines()[0];
    let told =
        |it: &Json| format!("{} {} {}", it["after"], it["move"], it["outcome"]).replace('"', "");
    let detours: Vec<_> = result["detours"]
        .as_array()
        .unwrap()
        .iter()
        .map(told)
        .collect();
    assert_eq!(
        detours,
        [
            "0 go down stuck",
            "1 go out lost",
            "1 juggle error",
            "2 go down stuck",
            "3 go out lost"
        ]
    );
    assert_eq!(result["detours"][2]["steps"][0]["move"], "go up");

    let no_free_text = TOWER
        .replace("(words) { if words == \"xyzzy\" &&", "() { if")
        .replace(" {words:text}", " xyzzy");
    let run = folder
        .write("w.rhai", no_free_text)
        .run(&["explore", "w.rhai", "--from", "w.transcript"], "");
    run.says("proved that the game cannot be won:\n  go down, in place of move 1, 3")
        .says("does not understand `nothing`");
    folder
        .write("w.transcript", "> u\n> undo\n")
        .run(&["explore", "w.rhai", "--from", "w.transcript"], "")
        .exits(2)
        .says("line 2");
}

#[test]
fn a_puzzles_own_win_serves_as_its_walkthrough() {
    let folder = Folder::new();
    let bridges = path("tests/puzzles/bridges.rhai");
    folder
        .run(&["explore", &bridges, "--transcript", "win.transcript"], "")
        .exits(0);
    folder
        .run(&["explore", &bridges, "--from", "win.transcript"], "")
        .exits(0)
        .says("lose the game at once");
}

#[test]
fn unknown_tells_what_was_never_reached() {
    let unguessable = TOWER.replace(
        r#"words == "xyzzy" && this.location() == the("tower")"#,
        "false",
    );
    let unguessable = unguessable.replace(r#"win_game("Gone.")"#, "win_game(words)");
    let unseen = &explored(&unguessable, &[])["unseen"];
    let expected = json!({
        "depth": 2, "places": ["vault"], "things": ["crown"], "verbs": ["chant {words:text}", "juggle"],
        "methods": ["person.chant", "person.never_sent"],
    });
    assert_eq!(*unseen, expected);
}

#[test]
fn around_a_walkthrough_nothing_is_called_safe_that_was_not_followed() {
    let folder = Folder::new();
    let world = r#"install_object(make_person("hero"), make_place("hall"));
        fn person.pray() { this.win_game("Amen."); } verb("person.pray", "pray");
        fn person.spin() { loop {} } verb("person.spin", "spin");
        fn person.dare() { if roll(1, 20) == 20 { this.lose_game("Ow."); } } verb("person.dare", "dare");"#;
    folder
        .write("w.rhai", world)
        .write("w.transcript", "> pray\n");
    let run = folder.run(
        &[
            "explore",
            "w.rhai",
            "--from",
            "w.transcript",
            "--max-steps",
            "100000",
        ],
        "",
    );
    run.says("at once:\n  dare (dice: 20), in place of move 1")
        .says("is not known:\n  spin,");
}

#[test]
fn a_dead_end_is_found_in_a_game_that_an_unlisted_verb_wins() {
    let world = r#"let hall = make_place("hall"); can_go(hall, "down", make_place("pit")); install_object(make_person("i"), hall);
        fn person.pray() { if this.location() == the("hall") { this.win_game("Amen."); } }
        verb("person.pray", "pray", #{ listed: false });"#;
    assert_eq!(
        explored(world, &["--dead-ends"])["dead_end"][0]["move"],
        "go down"
    );
}

#[test]
fn the_deadline_holds_inside_one_move() {
    let script = one_move("for i in 0..20 { chance(0.5); } for i in 0..100000 {}", "");
    assert_eq!(
        explored(&script, &["--max-seconds", "0.2"])["answer"],
        "unknown"
    );
}
