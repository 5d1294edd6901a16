//! Worlds, pipes, `--json`, `run` and `play`.

use serde_json::json;

use crate::harness::{Folder, askworld};

const WARDEN: &str = r#"
import "charlottansville";
class("bard", "person", #{ songs: 0 });
fn bard.clock_tick() {
    this.songs += 1;
    this.say(`song ${this.songs}`);
}
install_object(make_bard("bo"), the("green"));
"#;

#[test]
fn the_default_world_is_the_campus_and_a_pipe_gets_no_banner() {
    let run = askworld(&[], "ask alyssa look\n");
    assert!(
        run.exits(0)
            .text
            .starts_with("At green: alyssa-p-hacker says -- I see"),
        "{}",
        run.text
    );
}

#[test]
fn a_character_in_a_file_acts_on_the_clock() {
    let folder = Folder::new();
    folder
        .write("bard.rhai", WARDEN)
        .write("band/world.rhai", "import \"../bard\";");
    let expected = "[Clock] Tick 1\nAt green: bo says -- song 1\n";
    assert_eq!(folder.run(&["bard.rhai"], ":tick").text, expected);
    assert_eq!(folder.run(&["band"], ":tick").text, expected);
    assert_eq!(
        folder.run(&["empty"], ":load bard.rhai\n:tick").text,
        expected
    );
}

#[test]
fn errors_keep_their_order_and_do_not_end_the_run() {
    let run = askworld(&["empty"], "print(1); throw \"snag\"\n2");
    assert!(
        run.exits(1).text.starts_with("1\nerror: snag\n"),
        "{}",
        run.text
    );
    assert_eq!(run.last_line(), "2");
}

#[test]
fn json_gives_each_command_one_line() {
    let input = "print(\"a\\nb\"); the(\"green\")\n\nnope(\n)\nfn place.clock_tick() { throw \"cracked\" }\nthe(\"clock\").add(the(\"jail\")); tick()";
    let lines = askworld(&["--json", "charlottansville"], input).json_lines();
    assert_eq!(lines.len(), 5);
    assert_eq!(
        lines[0],
        json!({ "ok": true, "output": ["a", "b"], "value": { "object": "green", "class": "place" } })
    );
    assert_eq!(lines[2]["error"]["message"], "there is no function `nope`");
    assert_eq!(
        (&lines[4]["ok"], &lines[4]["tick_errors"][0]["message"]),
        (&json!(true), &json!("cracked"))
    );
}

#[test]
fn run_hands_main_its_arguments_and_exits_with_its_answer() {
    let folder = Folder::new();
    folder.write(
        "echo.rhai",
        "fn main(args) { print(args); print(read_line(\"? \")); args.len() }",
    );
    let run = folder.run(
        &[
            "run",
            "echo.rhai",
            "--games",
            "4",
            "--seed",
            "1",
            "--help",
            "--",
            "--seed",
        ],
        "typed",
    );
    assert_eq!(
        run.exits(4).text,
        "[\"--games\", \"4\", \"--help\", \"--seed\"]\ntyped\n"
    );
}

#[test]
fn a_script_reads_only_the_files_that_the_user_named() {
    let folder = Folder::new();
    folder
        .write(
            "nosy.rhai",
            "fn main(args) { print(read_text(args[0])); read_text(\"b.txt\") }",
        )
        .write("a.txt", "given")
        .write("b.txt", "secret");
    folder
        .run(&["run", "nosy.rhai", "a.txt"], "")
        .exits(1)
        .says("given")
        .says("only files that the user named")
        .never_says("secret");
}

#[test]
fn a_world_that_cannot_load_exits_2() {
    askworld(&["campos"], "")
        .exits(2)
        .says("did you mean `campus`?");
    askworld(&["run", "empty"], "")
        .exits(2)
        .says("no `fn main(args)`");
    Folder::new()
        .write("bad.rhai", "\nclass(\"a\", \"b\");")
        .run(&["bad.rhai"], "")
        .exits(2)
        .says("bad.rhai:2:1");
}

#[test]
fn play_ends_at_quit() {
    let run = askworld(
        &["play", "charlottansville", "--as", "ben"],
        "name\nquit\nname\n",
    );
    assert_eq!(
        run.exits(0).says("< Result: ben-bitdiddle>").last_line(),
        "Better luck next time. Play again soon!"
    );
}

#[test]
fn a_file_replaces_a_library_class_whole() {
    let folder = Folder::new();
    folder.write("mine.rhai", "class(\"professor\", \"lecturer\");");
    let run = folder.run(
        &["charlottansville", "--load", "mine.rhai"],
        "make_professor().responds_to(\"profess\")",
    );
    assert_eq!(
        run.says("mine.rhai replaces the class `professor`")
            .last_line(),
        "false"
    );
}

#[test]
fn a_users_own_world_wins_over_a_newer_command_of_its_name() {
    let folder = Folder::new();
    for name in ["serve", "join", "learn", "handout", "workbench"] {
        folder.write(&format!("{name}/world.rhai"), "fn whose() { \"mine\" }");
        folder.run(&[name], "whose()").exits(0).says("mine");
    }
}
