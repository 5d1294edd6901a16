//! Reloading, completion, `check`, `new`, `draw`, and the teacher's tools.

use crate::harness::{Folder, askworld, project};
#[cfg(unix)]
use crate::terminal::Terminal;

const BELL: &str = r#"class("bell", "object", #{ rings: 0 });
fn bell.ring() { this.rings += 1; print(`ding ${this.rings}`); }
fn bell.polish(cloth, times) {}
let bell = make_bell("bell");
every(1, bell, "ring");
"#;

#[cfg(unix)]
#[test]
fn an_edit_is_used_by_the_next_command_and_a_broken_one_is_not() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.write("bell.rhai", BELL), &["bell.rhai"]);
    terminal.types(":tick\r").sees("ding 1");

    let edited = BELL
        .replace("ding", "dong")
        .replace("fn bell.polish(cloth, times) {}", "make_bell(\"spare\");")
        .replace("rings: 0", "rings: 0, size: 4");
    folder.write("bell.rhai", &edited);
    terminal.types(":tick 2\r").sees("reloaded bell.rhai");
    assert!(
        terminal.sees("dong 3").contains("Tick 3"),
        "the timer was multiplied"
    );
    terminal
        .types("[objects(\"bell\"), the(\"bell\").responds_to(\"polish\")]\r")
        .sees("[[#<bell bell>, #<bell spare>], false]");

    folder.write(
        "bell.rhai",
        edited.replace("dong", "dung") + "class(\"x\", \"nope\");",
    );
    terminal.types(":tick\r").sees("the old code keeps running");
    terminal.sees("dong 4");
    assert!(
        !terminal
            .types(":tick\r")
            .sees("dong 5")
            .contains("old code"),
        "the error was repeated"
    );

    folder.write("bell.rhai", BELL.replace("rings: 0", "rings: 100"));
    terminal.types(":replay\r").sees("ding 105");
    terminal.sees("Replayed 5 commands.");
    terminal.leaves();
}

#[cfg(unix)]
#[test]
fn an_edited_timer_is_not_set_a_second_time() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.write("bell.rhai", BELL), &["bell.rhai"]);
    terminal.types(":tick\r").sees("ding 1");
    folder.write(
        "bell.rhai",
        BELL.replace("every(1, bell, ", "every(2, bell, "),
    );
    terminal
        .types(":tick 2\r")
        .sees("the edit at bell.rhai:5 would redo");
    assert!(terminal.sees("ding 3").contains("Tick 3"));
    terminal.leaves();
}

#[cfg(unix)]
#[test]
fn tab_completes_and_hints_name_the_parameters() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.write("our bell.rhai", BELL), &["charlottansville"]);
    terminal.types(":lo\t our\t\r").sees("Loaded our bell.rhai");
    terminal
        .types("ask cabal\t nei\t down\r")
        .sees("#<place steam-tunnel>");
    terminal.types("the(\"bel\t\").ri\t()\r").sees("ding 1");
    terminal.types("ask bell pol\t").sees("CLOTH TIMES");
    terminal.presses("\x03");
    terminal.leaves();
}

#[cfg(unix)]
#[test]
fn colour_is_for_terminals_that_want_it() {
    let folder = Folder::new();
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut command = folder.command(&["empty"]);
        command.env("NO_COLOR", no_color);
        let mut terminal = Terminal::spawn(command);
        assert_eq!(
            terminal
                .types("1 / 0\r")
                .sees("by zero")
                .contains("\x1b[1m"),
            is_coloured
        );
        terminal.leaves();
    }
    askworld(&["empty"], "1 / 0")
        .says("by zero")
        .never_says("\x1b");
}

const SLOPPY: &str = r#"class("cat", "person", #{ lives: 9 });
fn cat.fall() { this.livs -= 1; }
fn cat.greet(other) { [other].map(|it| it.purrr()); ask(other, "hiss") }
fn cat.purr() { super.purr() }
class("kitten", "kat");
fn kitten.play() { this.lives }
let hall = make_place("hall");
can_go_both_ways(hall, "up", "down", make_place("attic"));
make_place("cellar");
fn cat.nap() { hall.name(); this.fall(1) }
invariant("cat", "alive", || this.life > 0);
make_place("vault");
fn cat.dig() { can_go(this.location(), "down", the("vault")); }
fn cat.clock_tick(time) {}
ensures("cat.fall", "no cat has ten", || result < 10);
fn cat.tease() { let toy = #{squeak:|| 1}; toy.roll = || 2; toy.squeak() + toy.roll() }
fn cat.notice() {} fn cat.watch() { this.notice() }
"#;

#[test]
fn check_reports_each_kind_of_mistake_at_its_line() {
    let report = &Folder::new()
        .write("cat.rhai", SLOPPY)
        .run(&["check", "--json", "cat.rhai"], "")
        .exits(1)
        .json_lines()[0];
    let problems: Vec<_> = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}: {}", it["line"], it["message"].as_str().unwrap()))
        .collect();
    let expected = [
        "2: class `cat` has no slot `livs`",
        "3: no class has the message `purrr`",
        "3: no class has the message `hiss`",
        "4: `super` has nothing to call: no class above `cat` has `purr`",
        "5: there is no class called `kat`",
        "9: no exit reaches the place `cellar`",
        "10: there is no variable `hall` here",
        "10: `cat.fall()` takes 0 arguments, but was given 1",
        "11: class `cat` has no slot `life`",
        "14: `cat.clock_tick(time)` never runs: it does not override `object.clock_tick()`",
        "15: there is no variable `result` here",
    ];
    assert_eq!(problems, expected);
}

#[test]
fn a_class_that_answers_anything_excuses_all_but_a_likely_slip() {
    let script = "class(\"echo\"); fn echo.no_method(message, args) {} fn greet(it) { it.whatever(); it.nmae() }";
    let run = Folder::new()
        .write("echo.rhai", script)
        .run(&["check", "echo.rhai"], "");
    run.exits(1).says("`nmae`").says("1 problem");
}

#[test]
fn a_submission_is_checked_over_its_world() {
    let folder = Folder::new();
    folder
        .write("bell.rhai", BELL)
        .write("mine.rhai", "fn bell.count() { this.rigns }");
    folder
        .run(&["check", "bell.rhai", "--load", "mine.rhai"], "")
        .exits(1)
        .says("no slot `rigns`")
        .says("1 problem");
}

#[test]
fn an_update_spreads_no_pattern_and_records_its_seed() {
    let folder = Folder::new();
    let transcript = |seed, rest| {
        format!(";; world: empty\n;; seed: {seed}\n> print(\"a\\nb\\nc\")\n[..]\n{rest}\n")
    };
    folder.write("t.transcript", transcript(7, "x\ny"));
    folder
        .run(&["test", "."], "")
        .exits(1)
        .says("  [..]\n- x\n- y\n+ b\n+ c\n");
    folder
        .run(&["test", ".", "--update", "--seed", "3"], "")
        .exits(0);
    assert_eq!(folder.read("t.transcript"), transcript(3, "b\nc"));
}

#[test]
fn a_submission_that_prints_for_ever_gets_a_short_report() {
    let folder = Folder::new();
    folder.write(
        "mine.rhai",
        "fn object.talk() { loop { print(\"hello\"); } }",
    );
    folder.write("t.transcript", ";; world: empty\n> ask clock talk\nhi\n");
    let run = folder.run(
        &["test", ".", "--load", "mine.rhai", "--max-steps", "100000"],
        "",
    );
    assert!(
        run.exits(1)
            .says("more lines)")
            .says("too many steps")
            .text
            .len()
            < 2000,
        "{}",
        run.text.len()
    );
}

#[test]
fn a_wrong_call_to_test_is_no_failing_submission() {
    let folder = Folder::new();
    folder.write("a.rhai", "").write("b.rhai", "");
    folder
        .run(&["test", "homework", "--load", "c.rhai"], "")
        .exits(2)
        .says("c.rhai");
    folder
        .run(&["test", "homework", "--load", "a.rhai", "b.rhai"], "")
        .exits(2)
        .says("not a transcript");
    folder
        .run(&["test", "nothing", "--json"], "")
        .exits(2)
        .says(r#"{"ok":false,"error":{"message":"#);
}

#[test]
fn check_says_nothing_of_the_built_in_scripts() {
    let files = ["scripts", "worlds"]
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(project(folder)))
        .map(|entry| entry.unwrap().path().display().to_string());
    let files: Vec<_> = files.filter(|path| path.ends_with(".rhai")).collect();
    assert!(files.len() > 10);
    let args: Vec<_> = ["check"]
        .into_iter()
        .chain(files.iter().map(String::as_str))
        .collect();
    assert_eq!(askworld(&args, "").exits(0).text, "");
}

#[test]
fn a_new_world_checks_passes_and_is_never_overwritten() {
    let folder = Folder::new();
    for task in ["new", "check", "test"] {
        folder.run(&[task, "my world"], "").exits(0);
    }
    folder
        .write("my world/cat.rhai", "mine")
        .run(&["new", "my world"], "")
        .exits(2)
        .says("exists already");
    assert_eq!(folder.read("my world/cat.rhai"), "mine");
}

#[test]
fn names_stay_text_in_every_picture() {
    let folder = Folder::new();
    folder.write(
        "odd.rhai",
        r#"can_go(make_place("<b>\"&\\N\x07"), "a\"]<", make_place("x"));"#,
    );
    folder
        .run(&["draw", "map", "odd.rhai", "-o", "odd.svg"], "")
        .exits(0);
    let svg = folder.read("odd.svg");
    assert!(
        svg.contains("&lt;b&gt;\"&amp;\\N") && !svg.contains("<b>") && !svg.contains('\x07'),
        "{svg}"
    );
    folder
        .run(&["draw", "map", "odd.rhai"], "")
        .says(r#"label="<b>\"&amp;\\N ""#)
        .says(r#"taillabel="a\"]<""#);
    askworld(&["draw", "classes"], "").says("\"student\" -> \"person\"");
}

#[test]
fn a_recording_passes_from_its_own_folder() {
    let folder = Folder::new();
    folder.write("bell.rhai", BELL).write("cases/notes", "");
    folder.run(
        &["empty"],
        ":load bell.rhai\n[roll(1, 1000000),\nread_line()]\nanswer\n:tick\nnope\n:record cases/bell.transcript",
    );
    assert!(
        folder
            .read("cases/bell.transcript")
            .contains("> :tick\n[Clock] Tick 1\nding 1\n")
    );
    folder.run(&["test", "cases"], "").exits(0);
}

#[test]
fn what_a_submission_says_as_it_loads_is_not_marked() {
    let folder = Folder::new();
    folder.write(
        "mine.rhai",
        "class(\"counter\"); fn counter.how_many() { 0 } print(\"debugging\"); read_line();",
    );
    folder.write(
        "zero.transcript",
        ";; world: charlottansville\n> make_counter().how_many()\n0\n",
    );
    folder
        .run(&["test", ".", "--load", "mine.rhai"], "")
        .exits(0);
}

#[test]
fn seeds_name_the_first_that_fails() {
    let folder = Folder::new();
    let first_six = (1..)
        .find(|seed: &u64| {
            askworld(&["empty", "--seed", &seed.to_string()], "roll(1, 6)").text == "6\n"
        })
        .unwrap();
    folder.write(
        "die.transcript",
        ";; world: empty\n> roll(1, 6) < 6\ntrue\n",
    );
    folder
        .run(&["test", ".", "--seeds", "99"], "")
        .exits(1)
        .says(&format!("with --seed {first_six}\n"));
    let report = &folder
        .run(&["test", ".", "--seeds", "99", "--json"], "")
        .json_lines()[0];
    assert_eq!(
        (
            report["failed"].as_u64(),
            report["results"][0]["seed"].as_u64()
        ),
        (Some(1), Some(first_six))
    );
}

#[cfg(unix)]
#[test]
fn an_edit_that_is_said_to_wait_has_no_effect() {
    let (folder, places) = (
        Folder::new(),
        "let a = make_place(\"a\"); let b = make_place(\"b\");\n",
    );
    let mut terminal = Terminal::open(
        folder.write("w.rhai", format!("{places}make_thing(\"x\");")),
        &["w.rhai"],
    );
    terminal.types("6 * 7\r").sees("42");
    folder.write("w.rhai", format!("{places}can_go(a, \"south\", b);"));
    terminal
        .types("the(\"a\").exits().len() + 100\r")
        .sees(":replay");
    terminal.sees("\n100");
    terminal.leaves();
}

#[test]
fn check_names_an_open_comment_and_a_skipped_init() {
    let folder = Folder::new();
    folder
        .write("w.rhai", "let a = 1;\n/* one /* two */")
        .run(&["check", "w.rhai"], "")
        .exits(1)
        .says("w.rhai:2:1")
        .says("comment");
    let script = "class(\"lion\"); fn lion.init(colour) {}\nlet red = \"red\"; make_lion(red);\nfn later() { make_lion(\"leo\") }";
    let run = folder.write("w.rhai", script).run(&["check", "w.rhai"], "");
    run.exits(0)
        .says("w.rhai:2:")
        .says("w.rhai:3:")
        .says("make_lion(\"name\", colour)")
        .says("2 warnings");
}

#[test]
fn a_picture_holds_only_what_xml_allows_and_replaces_only_a_picture() {
    let folder = Folder::new();
    folder
        .write(
            "w.rhai",
            "class(\"c\", #{ \"a\\u0001\\uFFFE\": 1 }); make_place(\"b\\uFFFF\");",
        )
        .write("notes", "mine");
    for args in [&["classes", "w.rhai", "--members"][..], &["map", "w.rhai"]] {
        let run = folder.run(&[&["draw"], args, &["--format", "svg"]].concat(), "");
        assert!(
            run.exits(0).text.contains('\u{FFFD}')
                && !run.text.contains(['\u{1}', '\u{FFFE}', '\u{FFFF}'])
        );
    }
    for name in ["w.rhai", "new.rhai", "notes"] {
        folder
            .run(
                &["draw", "map", "w.rhai", "--format", "svg", "-o", name],
                "",
            )
            .exits(2)
            .says("left alone");
    }
    assert_eq!(folder.read("notes"), "mine");
}

#[test]
fn check_warns_of_what_only_looks_like_an_override() {
    let script = r#"
        import "play/play";
        class("cactus", "thing");
        fn tell_exits(person) { print("Thorns all round."); }
        fn cactus.tell_inventory(person) { print("Spines."); }
        fn cactus.article(case) { "some" }
        fn cactus.plural_name() { "cacti" }
        fn has_lost() { true }
        fn cactus.has_won() { true }
        fn definite_name(object) { "yon " + object.name() }
        fn main() { print(definite_name(make_cactus())); }
    "#;
    Folder::new()
        .write("desert.rhai", script)
        .run(&["check", "desert.rhai"], "")
        .says("nothing calls `tell_exits`")
        .says("subclass of `story_narrator`")
        .says("the library never sends `tell_inventory` to a `cactus`")
        .says("`cactus.article(case)` does not override `object.article()`")
        .says("nothing calls `has_lost`")
        .says("never sends `has_won` to a `cactus`")
        .never_says("plural_name")
        .never_says("definite_name");
}
