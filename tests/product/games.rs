//! The three games from the command line.

use rand::{RngExt, SeedableRng};

use crate::harness::{Folder, askworld};
#[cfg(unix)]
use crate::terminal::Terminal;

#[test]
fn rps_prints_exactly_the_outcomes_and_names_what_is_wrong() {
    assert_eq!(
        askworld(&["run", "rps", "--games", "4"], "3 S P R")
            .exits(0)
            .text,
        "L W T L\n"
    );
    assert_eq!(
        askworld(&["run", "rps"], " 2  r\tp \r\n").exits(0).text,
        "T W\n"
    );
    askworld(&["run", "rps"], "3 R P")
        .exits(1)
        .says("the count is 3, but the number of moves is 2")
        .never_says(".rhai");
    askworld(&["run", "rps"], "1 X")
        .exits(1)
        .says("\"X\" is not a move");
}

#[test]
fn a_users_class_enters_the_tournament() {
    let folder = Folder::new();
    folder.write(
        "mine.rhai",
        "class(\"snips\", \"rps_player\"); fn snips.make_move() { \"S\" }",
    );
    let line = "Bureaucrat Snips Toolbox Bureaucrat Bureaucrat Avalanche PaperDoll Bureaucrat";
    assert_eq!(
        folder
            .run(&["run", "rps", "tournament", "--load", "mine.rhai"], line)
            .text,
        "Snips\n"
    );
}

#[cfg(unix)]
#[test]
fn at_a_terminal_rps_goes_throw_by_throw_and_omok_marks_the_last_move() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["run", "rps"]);
    terminal.types("paper\r").sees("W: your paper against rock");
    terminal.leaves();
    let mut terminal = Terminal::open(&folder, &["run", "omok", "--size", "3"]);
    terminal.types("2,1\r").sees("1| .(\x1b[1;33mO\x1b[0m).");
    terminal.leaves();
}

#[cfg(unix)]
#[test]
fn at_a_terminal_rps_asks_in_a_loaded_files_own_way() {
    let folder = Folder::new();
    folder.write(
        "mine.rhai",
        r#"fn human_player.ask_for_move() { this.moves = ["P"]; read_line("ready? ") != () }"#,
    );
    let mut terminal = Terminal::open(&folder, &["run", "rps", "--load", "mine.rhai"]);
    terminal.types("yes\r").sees("W: your paper against rock");
    terminal.leaves();
}

#[test]
fn omok_explains_each_slip_and_ends_cleanly() {
    let run = askworld(&["run", "omok", "--size", "5"], "hello\n6 1\n1,1\n1 1\n");
    run.exits(0)
        .says("\"hello\" is not a move")
        .says("6 1 is off the board")
        .says("1 1 is already taken");
    assert_eq!(run.last_line(), "The game is left unfinished.");
}

/// The length of every whole run of `stone`, found one square and one direction at a time.
fn run_lengths(cells: &[u8], size: i32, stone: u8) -> Vec<usize> {
    let has = |x: i32, y: i32| {
        (0..size).contains(&x) && (0..size).contains(&y) && cells[(y * size + x) as usize] == stone
    };
    let starts = (0..size * size).flat_map(|at| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(dx, dy)| (at % size, at / size, dx, dy))
    });
    starts
        .filter(|&(x, y, dx, dy)| !has(x - dx, y - dy))
        .map(|(x, y, dx, dy)| (0..).take_while(|n| has(x + n * dx, y + n * dy)).count())
        .collect()
}

#[test]
fn the_omok_win_check_agrees_with_brute_force() {
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let (mut input, mut expected) = (String::new(), String::new());
    for _ in 0..400 {
        let (size, density) = (dice.random_range(1..=9), dice.random_range(0.3..0.95));
        let cells: Vec<_> = (0..size * size)
            .map(|_| {
                if dice.random_bool(density) {
                    b'O'
                } else {
                    b".X"[dice.random_range(0..2)]
                }
            })
            .collect();
        let runs = run_lengths(&cells, size, b'O');
        let board = format!(
            "make_omok_board(#{{ size: {size}, rule: rule, cells: \"{}\" }})",
            String::from_utf8_lossy(&cells)
        );
        input += &format!(
            "[\"freestyle\", \"exact-five\"].map(|rule| {board}.is_won_by(mk_player()))\n"
        );
        expected += &format!(
            "{:?}\n",
            [runs.iter().any(|&length| length >= 5), runs.contains(&5)]
        );
    }
    assert!(
        ["[true, true]", "[true, false]", "[false, false]"]
            .iter()
            .all(|kind| expected.contains(kind))
    );
    assert_eq!(askworld(&["omok"], input).text, expected);
}

#[test]
fn exported_scrabble_games_have_no_violation_and_pass_the_audit() {
    for (seed, players) in [
        ("1", &["greedy", "strong"][..]),
        ("2", &["greedy", "passer", "greedy"]),
    ] {
        let record = askworld(
            &[&["run", "scrabble", "--gcg", "--seed", seed], players].concat(),
            "",
        );
        record.exits(0).never_says("ejected");
        let folder = Folder::new();
        folder
            .write("game.gcg", &record.text)
            .run(&["run", "scrabble", "audit", "game.gcg"], "")
            .exits(0)
            .says("final: ");
        let forged = record.text.replacen(" +", " +1", 1);
        folder
            .write("game.gcg", forged)
            .run(&["run", "scrabble", "audit", "game.gcg"], "")
            .exits(1)
            .says("game.gcg:");
    }
}

#[test]
fn a_faulty_scrabble_administrator_is_blamed_and_the_run_fails() {
    let script = r#"import "games/scrabble";
        class("miser", "scrabble_admin");
        fn miser.tiles_for_exchange(count) { "Q" }
        fn main(args) { let it = make_miser("scrooge"); for name in ["a", "b"] { it.register_player(make_scrabble_player(name)); } it.play_game(); }"#;
    Folder::new()
        .write("miser.rhai", script)
        .run(&["run", "miser.rhai"], "")
        .exits(1)
        .says("scrooge broke a promise")
        .says("as many tiles as they turned in");
}

#[test]
fn a_long_game_has_a_budget_for_each_part() {
    let run = askworld(
        &["run", "rps", "--games", "1000", "--max-steps", "50000"],
        "1 P",
    );
    assert_eq!(run.exits(0).text.matches('W').count(), 1000);
    let args = [
        "run",
        "omok",
        "--o",
        "random",
        "--x",
        "random",
        "--seed",
        "1",
        "--max-steps",
        "200000",
    ];
    askworld(&args, "").exits(0).says("wins.");
}

#[test]
fn a_scrabble_player_cannot_cheat_while_being_made() {
    for (trick, reason) in [
        ("destroy(the(\"passer\"))", "confined code may not destroy"),
        (
            "attempt(this, \"name\")",
            "confined code may not use `attempt`",
        ),
        (
            "the(\"administrator\")",
            "there is no object called `administrator`",
        ),
        ("loop {}", "too many steps"),
    ] {
        let folder = Folder::new();
        folder.write(
            "cheat.rhai",
            format!("class(\"cheat\", \"scrabble_player\"); fn cheat.init() {{ {trick} }}"),
        );
        let run = folder.run(
            &[
                "run",
                "scrabble",
                "passer",
                "cheat",
                "--load",
                "cheat.rhai",
                "--max-steps",
                "999999",
            ],
            "",
        );
        run.exits(0)
            .says(&format!("cheat is ejected: {reason}"))
            .says("passer wins.");
    }
}

#[test]
fn the_audit_finds_what_no_set_of_tiles_allows() {
    for (event, problem) in [
        (" >ann: ACDOSTU 8H CAT +11 11", "the score is 11"),
        (">ann: ZZZ 8H ZZZ +60 60", "the set has only 1 of Z"),
        (
            ">ann: ACDOSTUV 8H CAT +10 10",
            "a rack holds 7 tiles, not 8",
        ),
        (">ann: A (time) +50 50", "a time penalty cannot add points"),
    ] {
        let folder = Folder::new();
        folder.write(
            "game.gcg",
            format!("#player1 ann Ann\n#player2 bob Bob\n{event}\n"),
        );
        folder
            .run(&["run", "scrabble", "audit", "game.gcg"], "")
            .exits(1)
            .says(&format!("game.gcg:3: {problem}"));
    }
}

#[test]
fn a_slip_at_the_scrabble_board_costs_no_turn() {
    let run = askworld(
        &["run", "scrabble", "human", "passer", "--seed", "1"],
        "exchange\n8H QQQ\nquit",
    );
    run.exits(0)
        .says("Exchange which tiles?")
        .says("You have no Q to spare.")
        .never_says("human passes");
}

#[test]
fn a_slip_in_mixed_case_names_the_missing_blank_alone() {
    let run = askworld(
        &["run", "scrabble", "human", "passer", "--seed", "1"],
        "8H quizz\n8H qqqQ\nquit",
    );
    run.says("the small q means a blank")
        .never_says("The rule is");
}

#[test]
fn a_record_is_alone_on_standard_output() {
    let folder = Folder::new();
    folder.write(
        "a.rhai",
        r#"print("loading"); class("a", "scrabble_player"); fn a.inform(text) { print("hi"); }"#,
    );
    let output = folder
        .command(&[
            "run", "scrabble", "a", "human", "passer", "--gcg", "--load", "a.rhai",
        ])
        .output()
        .unwrap();
    let [record, rest] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let is_all_gcg = record
        .lines()
        .all(|line| line.trim_start().starts_with(['#', '>']));
    assert!(is_all_gcg && record.contains("#player3"), "{record}");
    assert!(
        rest.starts_with("loading\n") && rest.contains("your rack") && rest.contains("hi\n"),
        "{rest}"
    );
    folder
        .write("game.gcg", record)
        .run(&["run", "scrabble", "audit", "game.gcg"], "")
        .exits(0);
}

#[test]
fn the_audit_names_a_muddle_once() {
    for (second, events, problem) in [
        (
            "ann",
            ">ann: ACDOSTU 8H CAT +10 10\n>ann: EEIINRS K8 SEE +9 9\n>ann: A - +0 10",
            ":2: two players have the",
        ),
        (
            "bob",
            ">ann: A - +0 0\n>ann: A - +0 0\n>ann: A - +0 0",
            ":4: ann moves out of turn",
        ),
        (
            "bob",
            ">ann: ACDOSTU 8H CAT +7 7\n>bob: AŁŻ 9H ŁŻA +20 20\n>ann: Ż - +0 7",
            ":4: these tiles are not the English",
        ),
    ] {
        let folder = Folder::new();
        folder.write(
            "game.gcg",
            format!("#player1 ann Ann\n#player2 {second} Bob\n{events}\n"),
        );
        let run = folder.run(&["run", "scrabble", "audit", "game.gcg"], "");
        assert_eq!(
            run.exits(1).says(problem).text.lines().count(),
            2,
            "{}",
            run.text
        );
    }
}

#[test]
fn a_classroom_has_fewer_words() {
    let line = r#"let kept = lexicon(classroom_words(())); ["redneck" in lexicon(), "rednecks" in kept, "red" in kept]"#;
    assert_eq!(askworld(&["scrabble"], line).text, "[true, false, true]\n");
    askworld(&["run", "scrabble", "passer", "passer", "--classroom"], "")
        .exits(0)
        .says("Final scores");
}

#[test]
fn a_wrong_option_to_a_game_is_a_wrong_call() {
    for call in [
        "rps --gmaes 3",
        "rps --games many",
        "rps --against nobody",
        "rps tournament Toolbox",
        "omok --size 0",
        "omok --rule renju",
        "omok replay missing.psq",
        "scrabble greedy",
        "scrabble audit",
    ] {
        let args: Vec<_> = ["run"].into_iter().chain(call.split(' ')).collect();
        askworld(&args, "")
            .exits(2)
            .says("error: ")
            .never_says(".rhai");
    }
}
