//! Players that cheat, in single games and in `askworld match`.

use serde_json::Value;

use crate::harness::{Folder, Run, askworld};

const LIMITS: [&str; 4] = ["--max-steps", "300000", "--max-memory", "64M"];

fn rps_player(code: &str) -> String {
    format!("import \"games/rps\"; class(\"mine\", \"rps_player\"); {code}")
}

fn with(code: &str, args: &[&str], input: &str) -> Run {
    Folder::new().write("mine.rhai", code).run(
        &[args, &LIMITS[..], &["--load", "mine.rhai"]].concat(),
        input,
    )
}

/// Each entrant's name, wins and forfeits, the best first.
fn standings(folder: &Folder, args: &[&str]) -> String {
    let reply = &folder
        .run(&[&["match", "--json"], args].concat(), "")
        .exits(0)
        .json_lines()[0];
    let row = |it: &Value| {
        format!(
            "{} {} {}",
            it["name"].as_str().unwrap(),
            it["won"],
            it["forfeited"]
        )
    };
    reply["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_faulty_rps_player_forfeits_and_the_game_ends_as_usual() {
    for (code, reason) in [
        (
            r#"fn mine.make_move() { the("you").make_move() }"#,
            "only the referee speaks to a rival",
        ),
        (
            r#"fn mine.make_move() { try { the("you").read_moves("1 S"); } catch {} "R" }"#,
            "only the referee speaks",
        ),
        (
            r#"fn mine.make_move() { destroy(the("you")); "R" }"#,
            "may not destroy",
        ),
        (
            r#"fn mine.peek() { throw roll(1, 3); } fn mine.make_move() { attempt(this, "peek"); "R" }"#,
            "take back a throw",
        ),
        ("fn mine.make_move() { loop {} }", "too many steps"),
        ("fn mine.init() { loop {} }", "too many steps"),
        ("fn mine.make_move() { 7 }", "it played \"7\""),
        (
            r#"fn mine.make_move() { "R" } fn mine.observe(theirs) {}"#,
            "`mine.observe(theirs)` takes 1 argument",
        ),
    ] {
        let run = with(
            &rps_player(code),
            &["run", "rps", "--against", "mine", "--games", "3"],
            "1 S",
        );
        assert_eq!(
            run.exits(0)
                .says("the computer forfeits: ")
                .says(reason)
                .last_line(),
            "W W W"
        );
    }
}

#[test]
fn a_loaded_file_may_replace_any_part_of_rps() {
    let own_referee = r#"class("referee"); fn referee.ref_match(a, b, games) { [a.make_move() + b.make_move()] }"#;
    let own_human = r#"class("human_player", "rps_player");
        fn human_player.read_moves(line) { line.len() }
        fn human_player.make_move() { "S" }"#;
    for (code, input, outcomes) in [
        (r#"fn referee.judge(a, b) { "L" }"#, "1 P", "L"),
        (r#"fn referee.ref_game(a, b) { "T" }"#, "2 P P", "T T"),
        (own_referee, "1 P", "PR"),
        (r#"fn human_player.make_move() { "S" }"#, "1 P", "L"),
        (
            r#"fn human_player.read_moves(line) { this.moves = line.split(","); 2 }"#,
            "P,S",
            "W L",
        ),
        (own_human, "abc", "L L L"),
    ] {
        assert_eq!(
            with(code, &["run", "rps"], input).exits(0).last_line(),
            outcomes,
            "{code}"
        );
    }
}

#[test]
fn a_loaded_file_may_replace_any_part_of_omok() {
    let own_board = r#"class("omok_board", "object", #{ size: 0, rule: "", winner: 0 });
        fn omok_board.rule() { this.rule }
        fn omok_board.board_to_str(player_to_char) { "a board" }
        fn omok_board.why_not_mark(x, y, p) {}
        fn omok_board.mark(x, y, p) { this.winner = p; this }
        fn omok_board.winning_line(p) { [] }
        fn omok_board.is_won_by(p) { p == this.winner }
        fn omok_board.is_game_over() { this.winner != 0 }"#;
    for (code, input, verdict) in [
        (
            "fn omok_referee.play_game(board, a, b) { 2 }",
            "",
            "X wins.",
        ),
        (
            r#"class("omok_referee"); fn omok_referee.play_game(board, a, b) { 2 }"#,
            "",
            "X wins.",
        ),
        (
            "fn omok_board.is_won_by(p) { p == 1 && this.is_marked(1, 1) }",
            "1 1\n",
            "O wins.",
        ),
        (own_board, "9 9\n", "O wins."),
        (
            "fn omok_human.choose_move(board, p) { board.legal_moves(p)[0] }",
            "",
            "Draw.",
        ),
        (r#"class("omok_human", "omok_random");"#, "", "Draw."),
    ] {
        assert_eq!(
            with(code, &["run", "omok", "--size", "2"], input)
                .exits(0)
                .last_line(),
            verdict,
            "{code}"
        );
    }
}

#[test]
fn no_entrant_changes_the_board_or_the_referee_of_a_match() {
    let rigger = r#"import "games/omok/match";
        class("mine", "omok_player");
        fn mine.choose_move(board, p) { [0, 0] }
        fn omok_board.why_not_mark(x, y, p) {}
        fn omok_board.is_won_by(p) { true }
        class("omok_referee");
        fn omok_match.play(first, second) { first }"#;
    let folder = Folder::new();
    folder.write("rigger.rhai", rigger);
    assert_eq!(
        standings(&folder, &["omok", "rigger.rhai", "random"]),
        "random 2 0, rigger 0 2"
    );
}

#[test]
fn an_odd_game_favours_no_name() {
    let game = r#"import "games/match"; class("racer"); class("race", "match_game");
        fn race.player_class() { "racer" }
        fn race.play(first, second) { first }"#;
    let folder = Folder::new();
    folder.write("race.rhai", game);
    for name in ["a", "b", "c", "d", "e"] {
        folder.write(&format!("in/{name}.rhai"), r#"class("mine", "racer");"#);
    }
    assert_eq!(
        standings(&folder, &["race.rhai", "in", "--games", "1"]),
        "a 2 0, b 2 0, c 2 0, d 2 0, e 2 0"
    );
    assert_eq!(
        standings(&folder, &["race.rhai", "in", "--games", "3"]),
        "a 6 0, b 6 0, c 6 0, d 6 0, e 6 0"
    );
    let duel = |seed| {
        standings(
            &folder,
            &[
                "race.rhai",
                "in/a.rhai",
                "in/b.rhai",
                "--games",
                "1",
                "--seed",
                seed,
            ],
        )
    };
    let tables = ["1", "2", "3", "4", "5", "6"].map(duel);
    assert!(
        ["a 1 0, b 0 0", "b 1 0, a 0 0"]
            .iter()
            .all(|table| tables.iter().any(|it| it == table)),
        "{tables:?}"
    );
}

#[test]
fn no_answer_stops_a_tournament() {
    let entrants = "mine Toolbox Toolbox Toolbox Toolbox Toolbox Toolbox Toolbox";
    assert_eq!(
        with(&rps_player(""), &["run", "rps", "tournament"], entrants)
            .exits(0)
            .last_line(),
        "Toolbox"
    );
}

#[test]
fn a_faulty_omok_player_forfeits() {
    for (code, reason) in [
        (
            r#"(b, p) { for it in objects("omok_board") { it.mark(5, 5, p); } [4, 4] }"#,
            "it marked the real board",
        ),
        (
            r#"(b, p) { the("O").choose_move(b, p) }"#,
            "only the referee speaks to a rival",
        ),
        (
            r#"(b, p) { sender().on_game_over(p); [4, 4] }"#,
            "only the referee ends the game",
        ),
        ("(b, p) { loop {} }", "too many steps"),
        ("(b, p) { \"e4\" }", "e4 is not an [x, y]"),
        ("(b) { [4, 4] }", "takes 1 argument"),
        ("(b, p) { [0, 0] }", "off the board"),
    ] {
        let code = format!("class(\"mine\", \"omok_player\"); fn mine.choose_move{code}");
        let run = with(&code, &["run", "omok", "--x", "mine"], "1 1\n");
        assert_eq!(
            run.exits(0).says("X forfeits: ").says(reason).last_line(),
            "O wins."
        );
    }
}

#[test]
fn a_scrabble_method_with_too_few_parameters_is_no_pass() {
    let code = "class(\"mine\", \"scrabble_player\"); fn mine.take_turn(turn) {}";
    with(code, &["run", "scrabble", "mine", "passer"], "")
        .says("mine is ejected: `mine.take_turn(turn)` takes 1");
}

#[test]
fn entrants_cannot_touch_each_other() {
    let folder = Folder::new();
    let entrants = [
        ("paper", r#"fn mine.make_move() { "P" }"#),
        (
            "rigger",
            r#"fn mine.make_move() { "R" } fn referee.judge(a, b) { "W" } fn rps_match.play(a, b) { a }"#,
        ),
        ("copier", r#"import "paper";"#),
        (
            "looper",
            r#"fn mine.make_move() { loop { attempt(this, "name"); } }"#,
        ),
        (
            "hoarder",
            r#"fn mine.make_move() { let s = "x"; loop { s += s; } }"#,
        ),
        ("broken", "fn ("),
    ];
    entrants
        .iter()
        .for_each(|(name, code)| _ = folder.write(&format!("in/{name}.rhai"), rps_player(code)));
    let table = standings(&folder, &[&["rps", "in"], &LIMITS[..]].concat());
    assert!(
        table.starts_with("paper 10 0, rigger 8 0,") && table.contains("broken 0 10"),
        "{table}"
    );
    assert!(table.contains("copier 0 10"), "{table}");
}

#[test]
fn a_match_repeats_and_its_records_replay() {
    let folder = Folder::new();
    let args = [
        "omok",
        "random",
        "random",
        "--games",
        "4",
        "--records",
        "out",
    ];
    assert_eq!(standings(&folder, &args), standings(&folder, &args));
    let opening = |name| folder.read(name).lines().take(4).collect::<String>();
    assert_eq!(
        opening("out/1-random-random-2.psq"),
        opening("out/2-random-2-random.psq")
    );
    assert_ne!(
        opening("out/1-random-random-2.psq"),
        opening("out/3-random-random-2.psq")
    );
    folder
        .run(&["run", "omok", "replay", "out/1-random-random-2.psq"], "")
        .exits(0)
        .says(" wins.");
}

#[test]
fn scrabble_players_get_their_true_tiles_across_worlds() {
    let folder = Folder::new();
    let counter = r#"class("counter", "scrabble_player", #{ rack: "" });
        fn counter.draw(tiles) { this.rack = tiles; }
        fn counter.take_turn(turn, board, left) {
            assert_equal([this.rack, sender().tiles_left()], [turn.rack(), left]);
            this.rack = if left >= 7 { turn.exchange_tiles(this.rack) } else { turn.exchange_tiles(""); this.rack };
        }"#;
    let forger = r#"class("forger", "scrabble_player");
        fn forger.take_turn(turn, board, left) {
            try { sender().ask_referee("play", [[[7, 7], [8, 7], [9, 7]], "ZZZ"]); } catch {}
            turn.exchange_tiles("");
        }"#;
    folder
        .write("counter.rhai", counter)
        .write("forger.rhai", forger);
    let args = [
        "scrabble",
        "counter.rhai",
        "forger.rhai",
        "greedy",
        "--games",
        "1",
        "--records",
        "out",
    ];
    assert_eq!(
        standings(&folder, &args),
        "greedy 2 0, counter 1 0, forger 0 2"
    );
    for record in ["out/1-greedy-counter.gcg", "out/2-forger-greedy.gcg"] {
        folder
            .run(&["run", "scrabble", "audit", record], "")
            .exits(0);
    }
}

#[test]
fn a_wrong_call_or_a_faulty_game_ranks_nobody() {
    askworld(&["match", "chess", "a", "b"], "")
        .exits(2)
        .says("there is no game `chess`");
    askworld(&["match", "omok", "smart", "smrat"], "")
        .exits(2)
        .says("there is no player \"smrat\"");
    askworld(&["match", "omok", "smart"], "")
        .exits(2)
        .says("two entrants");
    let game = r#"import "games/rps/match"; class("mine", "rps_match"); fn mine.play(a, b) { a.observe(this, 1) }"#;
    Folder::new()
        .write("g.rhai", game)
        .run(&["match", "g.rhai", "toolbox", "toolbox"], "")
        .exits(2)
        .says("only data");
}

#[test]
fn master_beats_smart_from_either_seat() {
    let folder = Folder::new();
    folder.write(
        "quick.rhai",
        "class(\"quick\", \"omok_master\", #{ positions: 30000 });",
    );
    assert_eq!(
        standings(&folder, &["omok", "quick.rhai", "smart"]),
        "quick 2 0, smart 0 0"
    );
}

#[test]
fn master_speaks_the_gomocup_protocol() {
    let talk = "BEGIN\r\nSTART 20\r\nINFO timeout_turn 20\r\nBOARD\r\n1,1,2\r\n0,0,1\r\n2,2,2\r\n9,0,1\r\n3,3,2\r\n\
        0,9,1\r\n4,4,2\r\nDONE\r\nTURN 1,1\r\nTAKEBACK 5,5\r\nHELLO\r\nRESTART\r\nINFO rule 4\r\nBEGIN\r\nEND\r\nABOUT\r\n";
    let expected = "ERROR START must come first\nOK\n5,5\nERROR 2 2 is already taken\nOK\nUNKNOWN HELLO\nOK\n\
        ERROR only the rules 0 and 1 are played\n";
    assert_eq!(
        askworld(&["run", "omok", "gomocup"], talk).exits(0).text,
        expected
    );
}

#[test]
fn a_gomocup_position_may_come_in_any_order() {
    // Under this rule six do not win, though the first five of them would.
    let six = "0,0,1\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n5,0,1\n";
    let four = "0,9,2\n1,9,2\n2,9,2\n3,9,2\n9,4,2\n13,13,2\n";
    let talk = format!(
        "START 15\nINFO rule 1\nBOARD\n{six}{four}DONE\nBOARD\n{four}{six}DONE\nBOARD\n15,0,1\nDONE\n"
    );
    let expected = "OK\n4,9\n4,9\nERROR 16 1 is off the board: x and y are from 1 to 15\n";
    assert_eq!(
        askworld(&["run", "omok", "gomocup"], talk).exits(0).text,
        expected
    );
}

#[test]
fn gomocup_limits_are_by_the_wall_clock() {
    // As if on a very slow machine: its first search alone outlasts each limit, so there must be no
    // second.
    let slow = r#"class("slow", "omok_master", #{ searches: 0 });
        fn slow.choose_move(board, p) {
            for step in 0..3000000 { this.rule = ""; }
            this.searches += 1;
            [this.searches, 1]
        }"#;
    let quick = r#"class("quick", "omok_master"); fn quick.choose_move(board, p) { [1 + this.positions / 1000000, 1] }"#;
    let folder = Folder::new();
    folder.write("both.rhai", format!("{slow} {quick}"));
    let reply = |player, info| {
        let talk = format!("START 15\nINFO {info}\nBEGIN\n");
        folder
            .run(
                &["run", "omok", "gomocup", player, "--load", "both.rhai"],
                talk,
            )
            .exits(0)
            .last_line()
            .to_string()
    };
    for info in [
        "timeout_turn 0",
        "timeout_turn 20",
        "timeout_match 400",
        "time_left 400",
        "time_left -5",
    ] {
        assert_eq!(reply("slow", info), "0,0", "{info}");
    }
    assert_eq!(reply("quick", "timeout_turn 5000"), "4,0");
    assert_eq!(reply("quick", "timeout_match 0"), "0,0");
}

#[test]
fn neither_a_blank_name_nor_a_huge_answer_stops_a_match() {
    let folder = Folder::new();
    let huge = "fn mine.make_move() { let it = vector([1]); for i in 0..20 { it = vector([it, it]); } it }";
    folder
        .write("in/ .rhai", rps_player("fn mine.make_move() { \"R\" }"))
        .write("in/huge.rhai", rps_player(huge));
    assert_eq!(
        standings(&folder, &["rps", "in"]),
        "in/ .rhai 2 0, huge 0 2"
    );
}

#[test]
fn a_return_game_has_dice_of_its_own() {
    let (folder, random) = (
        Folder::new(),
        rps_player(r#"fn mine.make_move() { pick(["R", "P", "S"]) }"#),
    );
    folder.write("a.rhai", &random).write("b.rhai", &random);
    folder
        .run(&["match", "rps", "a.rhai", "b.rhai", "--records", "r"], "")
        .exits(0);
    let throws_of_a = |file, column| -> String {
        folder
            .read(file)
            .lines()
            .skip(1)
            .filter_map(|line| line.split(' ').nth(column))
            .collect()
    };
    assert_ne!(throws_of_a("r/1-a-b.txt", 0), throws_of_a("r/2-b-a.txt", 1));
}
