//! `askworld explore`: its three answers, and what a state is.

use serde_json::{Value as Json, json};

use crate::harness::{Folder, askworld, project};
use crate::terminal::Terminal;

pub fn explored(script: &str, flags: &[&str]) -> Json {
    let args = [&["explore", "puzzle.rhai", "--json"], flags].concat();
    Folder::new().write("puzzle.rhai", script).run(&args, "").json_lines().remove(0)
}

/// A puzzle with one move and a slot `n`, which is won when `n` is negative.
fn one_move(perform: &str, more: &str) -> String {
    format!(
        "class(\"p\", \"puzzle\", #{{ n: 0, it: () }}); fn p.moves() {{ [0] }} fn p.is_won() {{ this.n < 0 }} fn p.perform(move) {{ {perform} }} make_p(\"p\"); {more}"
    )
}

#[test]
fn the_sample_puzzles_get_their_answers_and_exit_codes() {
    let explore = |name: &str| askworld(&["explore", project(name).to_str().unwrap(), "--max-states", "500"], "");
    explore("tests/puzzles/jugs-solvable.rhai").exits(0).says("won in 6 moves").says("is certain");
    explore("tests/puzzles/jugs-impossible.rhai").exits(1).says("8 states");
    explore("tests/puzzles/bridges.rhai").exits(0).says("rope   (dice: yes)").says("best chance is 0.64.");
    explore("tests/puzzles/endless.rhai").exits(3).says("--max-states");
}

#[test]
fn each_streak_has_its_answer_and_a_win_replays() {
    askworld(&["explore", "streak/sentry"], "").exits(1);
    askworld(&["explore", "streak/distant"], "").exits(0).says("is certain");
    askworld(&["explore", "streak/goldbach", "--max-steps", "100000"], "").exits(3).says("--max-steps");
    let folder = Folder::new();
    folder.run(&["explore", "streak", "--transcript", "win.transcript"], "").exits(0).says("not certain");
    assert!(folder.read("win.transcript").ends_with(".is_won()\ntrue\n"));
    folder.run(&["test", "win.transcript", "--seeds", "5"], "").exits(0);
}

#[test]
fn the_lighthouse_is_proved_winnable_through_its_actions() {
    let folder = Folder::new();
    folder.run(&["explore", "lighthouse", "--transcript", "win.transcript"], "").exits(0).says("won in 25 moves");
    assert!(folder.read("win.transcript").contains("You have won"));
}

#[test]
fn equal_worlds_are_one_state() {
    let states =
        |perform: &str, more: &str| explored(&one_move(perform, more), &["--max-states", "50"])["states"].clone();
    assert_eq!(states("tick();", ""), 1);
    assert_eq!(states("tick();", "every(3, the(\"p\"), \"name\");"), 3);
    assert_eq!(states("cancel(this.it); this.it = after(5, this, \"name\"); tick();", ""), 2);
    assert_eq!(
        states("if exists(this.it) { destroy(this.it); } this.it = make_thing(); destroy(make_thing());", ""),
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
    askworld(&["explore", "charlottansville"], "").exits(2).says("no way to win");
}

#[test]
fn a_game_is_searched_as_its_protagonist_unless_another_is_named() {
    let script =
        "import \"people/protagonist\"; let hall = make_place(); install_object(make_person(\"sphinx\"), hall);
        install_object(make_protagonist(\"hero\"), hall); fn protagonist.wait() { this.win_game(\"Patience.\"); }";
    assert_eq!(
        [explored(script, &[])["answer"].clone(), explored(script, &["--as", "sphinx"])["answer"].clone()],
        ["yes", "no"]
    );
}

#[test]
fn a_verb_that_was_never_tried_makes_a_no_unknown() {
    let script = "install_object(make_person(\"hero\"), make_place(\"hall\"));
        fn person.chant(words) { this.win_game(words); } verb(\"person.chant\", \"chant {words:text}\");";
    let result = explored(script, &[]);
    let bound = json!({ "bound": "verbs", "message": "`person.chant` is given text that the player chooses, which could be anything" });
    assert_eq!(json!([result["answer"], result["stopped_by"]]), json!(["unknown", [bound]]));
}

#[test]
fn a_search_stops_at_its_time() {
    let result = explored(&one_move("this.n += 1;", ""), &["--max-seconds", "0.5", "--max-states", "1000000000"]);
    assert!(result["stopped_by"].as_array().unwrap().iter().any(|it| it["bound"] == "time"), "{result}");
}

#[test]
fn time_counts_once_a_script_asks_for_it() {
    let result = explored(&one_move("tick(); if the(\"clock\").time() == 7 { this.n = -1; }", ""), &[]);
    assert_eq!(result["steps"].as_array().unwrap().len(), 7);
}

#[test]
fn what_cannot_be_trusted_is_unknown_with_its_reason() {
    let cases = [
        ("attempt(this, \"spin\");", "fn p.spin() { loop {} }", "limit"),
        ("tick(); this.n = -1;", "fn p.clock_tick() { this.clock_tick() } the(\"clock\").add(the(\"p\"));", "limit"),
        ("while chance(0.5) {}", "", "endless_dice"),
        ("attempt(this, \"peek\");", "fn p.peek() { throw roll(1, 2); }", "dice_rolled_back"),
        ("this.n += 1; if this.n == 3 { throw \"snag\"; }", "", "error"),
        ("if read_line() == \"please\" { this.n = -1; }", "", "input"),
    ];
    for (perform, more, bound) in cases {
        let result = explored(&one_move(perform, more), &["--max-steps", "100000"]);
        assert_eq!(
            json!([result["answer"], result["stopped_by"][0]["bound"], result["best_chance"]]),
            json!(["unknown", bound, null]),
            "{perform}"
        );
    }
    let failed = explored(&one_move(cases[4].0, ""), &[]);
    assert_eq!((&failed["error"]["message"], failed["error"]["steps"].as_array().unwrap().len()), (&json!("snag"), 3));
    assert_eq!(
        explored(
            &one_move("this.n += 1; this.it = blob(50000, this.n);  this.it += `${this.n}`;", ""),
            &["--max-memory", "16M"]
        )["stopped_by"][0]["bound"],
        "memory"
    );
}

#[test]
fn the_best_chance_is_exact_where_states_loop() {
    let result = explored(&one_move("if chance(0.000001) { this.n = -1; }", ""), &[]);
    assert_eq!(json!([result["certain"], result["best_chance"]]), json!([false, 1.0]));
    // A fair walk from 1 reaches 2000 before 0 once in 2000 times.
    let walk =
        one_move("this.n += pick([-1, 1]); if this.n == 2000 { this.n = -1; }", "fn p.is_lost() { this.n == 0 }")
            .replace("n: 0", "n: 1");
    assert!((explored(&walk, &[])["best_chance"].as_f64().unwrap() - 0.0005).abs() < 1e-12);
}

#[test]
fn a_dead_end_is_neither_lost_nor_winnable() {
    let script = one_move("this.n = [[1, 3], [2, -1], [2, 2]][this.n][move];", "fn p.is_lost() { this.n == 3 }")
        .replace("{ [0] }", "{ [0, 1] }");
    let moves: Json = explored(&script, &["--dead-ends"])["dead_end"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["move"].clone())
        .collect();
    assert_eq!(moves, json!([0, 0]));
}

#[test]
fn a_terminal_shows_progress_and_control_c_reports_what_is_known() {
    let endless = project("tests/puzzles/endless.rhai");
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["explore", endless.to_str().unwrap(), "--max-states", "900000000"]);
    terminal.sees("of at most 900,000,000");
    terminal.presses("\x03").sees("Unknown: no win was found");
    terminal.sees("interrupted");
}

#[test]
fn state_in_a_closure_is_part_of_a_state() {
    let result = explored(&std::fs::read_to_string(project("tests/puzzles/closure-counter.rhai")).unwrap(), &[]);
    assert_eq!(result["steps"].as_array().unwrap().len(), 3, "{result}");
}

#[test]
fn a_win_that_actions_does_not_offer_is_never_a_no() {
    let unlisted_topic = std::fs::read_to_string(project("tests/puzzles/secret-topic.rhai")).unwrap();
    assert_eq!(explored(&unlisted_topic, &[])["answer"], "unknown");
    let deaf_verb = r#"install_object(make_person("hero"), make_place("hall"));
        fn person.why_not_fly() { "No wings." } fn person.fly() { this.win_game("Flown."); } verb("person.fly", "fly");"#;
    assert_eq!(explored(deaf_verb, &[])["steps"].as_array().unwrap().len(), 1);
}
