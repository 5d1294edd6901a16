//! What a match tells a loser, and how it copes with a large class.

use crate::harness::Folder;

fn bot(code: &str) -> String {
    format!(
        "import \"games/rps\"; class(\"mine\", \"rps_player\", #{{ n: 0 }}); fn mine.make_move() {{ {code} }}"
    )
}

#[test]
fn a_report_has_each_moves_printing_as_text_and_a_forfeits_error() {
    let folder = Folder::new();
    let chatty = "this.n += 1; for i in 0..20 { print(`<i>move ${this.n}`); } if this.n == 3 { 1 / 0 } else { \"P\" }";
    folder.write("bots/a&b.rhai", bot(chatty));
    let args = ["match", "rps", "bots", "avalanche", "--report", "r.html"];
    folder.run(&args, "").exits(0).never_says("<i>");
    let page = folder.read("r.html");
    for part in [
        "data-first=\"1\" data-last=\"1\"><h4>a&amp;b printed</h4><pre>&lt;i&gt;move 1",
        "data-first=\"3\" data-last=\"3\"><h4>a&amp;b printed</h4><pre>&lt;i&gt;move 3",
        "(and 8 more)",
        "avalanche wins. a&amp;b forfeits: division by zero",
        ">0–2</a>",
        "✋",
    ] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(!page.contains("<i>"));
}

#[test]
fn a_report_is_refused_before_the_games_if_it_could_not_be_written() {
    let folder = Folder::new();
    let report_to = |path| {
        folder.run(
            &["match", "rps", "avalanche", "toolbox", "--report", path],
            "",
        )
    };
    report_to("bot.rhai").exits(2).says("must end in `.html`");
    report_to("no/r.html")
        .exits(2)
        .says("there is no folder `no`");
}

#[test]
fn a_report_does_not_change_the_results() {
    let folder = Folder::new();
    let args = [
        "match",
        "scrabble",
        "greedy",
        "casual_player",
        "--games",
        "1",
    ];
    let reported = folder.run(&[&args[..], &["--report", "r.html"]].concat(), "");
    assert_eq!(reported, folder.run(&args, ""));
    assert!(folder.read("r.html").contains("3W"));
}

#[test]
fn with_rivals_each_entrant_meets_that_many() {
    for (entrants, rivals, fewest) in [(6, 2, 2), (6, 3, 3), (7, 3, 2), (4, 9, 3)] {
        let rivals = rivals.to_string();
        let mut args = vec![
            "match", "rps", "--json", "--games", "1", "--rivals", &rivals,
        ];
        args.extend(std::iter::repeat_n("avalanche", entrants));
        let reply = &Folder::new().run(&args, "").json_lines()[0];
        let rows = reply["standings"].as_array().unwrap();
        let mut games: Vec<_> = rows
            .iter()
            .map(|it| it["drawn"].as_u64().unwrap())
            .collect();
        games.sort_unstable();
        let usual = rivals.parse::<u64>().unwrap().min(entrants as u64 - 1);
        assert_eq!(
            (games[0], &games[1..]),
            (fewest, &vec![usual; entrants - 1][..])
        );
    }
}

#[test]
fn a_bot_that_keeps_looping_is_withdrawn_and_one_that_only_fails_is_not() {
    let folder = Folder::new();
    let records_with = |code: &str| {
        let args = [
            "--games",
            "8",
            "--max-steps",
            "100000",
            "--records",
            "games",
        ];
        folder.write("mine.rhai", bot(code));
        folder
            .run(
                &[&["match", "rps", "mine.rhai", "avalanche"], &args[..]].concat(),
                "",
            )
            .exits(0);
        folder.read("games/8-mine-avalanche.txt")
    };
    assert!(records_with("loop {}").contains("it was withdrawn after 3 games: too many steps"));
    assert!(records_with("1 / 0").contains("mine forfeits: division"));
}

#[test]
fn a_replay_names_the_players_and_the_result() {
    let folder = Folder::new();
    folder
        .run(&["match", "omok", "smart", "random", "--records", "."], "")
        .exits(0);
    assert!(folder.read("1-smart-random.psq").ends_with("smart wins.\n"));
    folder
        .run(&["run", "omok", "replay", "1-smart-random.psq"], "")
        .says("O is smart, and X is random.")
        .says("O wins.");
}

#[test]
fn a_players_file_stands_for_its_name() {
    let folder = Folder::new();
    folder
        .write("mine.rhai", bot("\"P\""))
        .write("none.rhai", "");
    let against = |file| folder.run(&["run", "rps", "--against", file], "3 R P S");
    assert_eq!(against("mine.rhai").exits(0).text, "L T W\n");
    against("none.rhai")
        .exits(2)
        .says("none.rhai declares no subclass of rps_player");
    against("gone.rhai").says("gone.rhai");
}
