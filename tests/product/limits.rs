//! Every runaway ends with an error that names its limit, and the prompt goes on.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::harness::{Folder, askworld};
#[cfg(unix)]
use crate::terminal::Terminal;

#[track_caller]
fn is_stopped(command: &str, by: &str) {
    let run = askworld(
        &[
            "empty",
            "--seed",
            "1",
            "--max-steps",
            "2000000",
            "--max-memory",
            "32M",
        ],
        format!("{command}\n\"alive\""),
    );
    assert_eq!(run.exits(1).says(by).last_line(), "\"alive\"");
}

#[test]
fn endless_work_meets_the_step_limit() {
    is_stopped("loop { try { loop {} } catch {} }", "--max-steps");
    is_stopped(
        "fn object.fan(n) { if n > 0 { this.fan(n - 1); this.fan(n - 1); } } make_object().fan(60)",
        "--max-steps",
    );
    is_stopped("[1, 2].map(|it| { loop {} })", "--max-steps");
}

#[test]
fn endless_recursion_meets_the_depth_limit() {
    is_stopped(
        "fn object.dive() { this.dive() } make_object().dive()",
        "--max-depth",
    );
    is_stopped("fn dive() { [0].map(|it| dive()) } dive()", "--max-depth");
    is_stopped(
        "fn object.no_method(message, args) { this.again() } make_object().oops()",
        "--max-depth",
    );
}

#[test]
fn misused_built_ins_neither_hang_nor_panic() {
    is_stopped("let s = \"a\"; s.pad(3, \"\")", "empty text");
    is_stopped(
        "let a = []; a.pad(1000, 0); a.sort(|x, y| roll(-1, 1))",
        "comparer",
    );
}

#[test]
fn a_scan_of_a_long_vector_is_charged() {
    let fill = "let v = vector(); for i in 0..20000 { v.push(i); }";
    is_stopped(
        &format!("{fill} for i in 0..2000 {{ v.contains(-1); }}"),
        "--max-steps",
    );
}

#[test]
fn an_answer_too_large_for_json_is_an_error() {
    let lines = "let v = vector([1]); for i in 0..22 { v = vector([v, v]); } v\n6 * 7";
    let replies = askworld(&["empty", "--json", "--max-memory", "32M"], lines).json_lines();
    assert!(
        replies[0]["error"]["message"]
            .as_str()
            .unwrap()
            .contains("--max-memory")
    );
    assert_eq!(replies[1]["value"], 42);
}

#[test]
fn growth_meets_the_memory_limit() {
    for command in [
        "let s = \"x\"; loop { s += s; }",
        "let a = [1]; loop { a += a; }",
        "[].pad(1 << 40, 0)",
        "blob(1 << 40)",
        "let s = \"\"; s.pad(1 << 20, 'x'); let a = []; for i in 0..500 { a.push(s); } #{ a: a }.to_json()",
        "let s = \"\"; s.pad(1 << 50, 'x')",
    ] {
        is_stopped(command, "--max-memory");
    }
    is_stopped(
        "let s = \"\"; s.pad(1000000, 'x'); s.replace(\"x\", s)",
        "--max-memory",
    );
    is_stopped(
        "let v = vector([1]); loop { v = vector([v, v]); }",
        "which is the limit",
    );
}

#[test]
fn deep_data_and_deep_source_never_overflow_the_stack() {
    for command in [
        "let a = []; loop { a = [a.take()]; }",
        "let a = []; loop { let b = []; b.push(a); a = b; }",
        "let m = #{}; loop { let n = #{}; n.x = m; m = n; }",
    ] {
        is_stopped(command, "nested more than 100 deep");
    }
    is_stopped(
        "let f = || 0; loop { let g = f; f = || g; }",
        "the limit is",
    );
    is_stopped(
        &format!("{}1{}", "[".repeat(50_000), "]".repeat(50_000)),
        "nested too deep",
    );
    is_stopped(&format!("1{}", " + 1".repeat(50_000)), "nested too deep");
    is_stopped(&format!("x{}", ".y()".repeat(50_000)), "nested too deep");
    is_stopped(
        &format!("{}{}", "(list ".repeat(50_000), ")".repeat(50_000)),
        "nested too deep",
    );
}

#[test]
fn time_is_a_backstop_that_an_attempt_cannot_catch() {
    let input =
        "fn object.spin() { loop {} } let o = make_object(); loop { attempt(o, \"spin\"); }";
    askworld(&["empty", "--max-seconds", "0.2"], input)
        .exits(1)
        .says("--max-seconds");
}

#[test]
fn a_turn_has_a_budget_of_its_own_and_a_nested_one_gets_half() {
    let input = "class(\"w\"); fn w.work(n) { for i in 0..n { i + 1; } } fn w.relay(n) { attempt(this, \"work\", n).ok } let w = make_w();
        let n = 100; while attempt(w, \"work\", n + 100).ok { n += 100; } n > 500
        [attempt(w, \"relay\", n / 3).value, attempt(w, \"relay\", n * 2 / 3).value]";
    assert_eq!(
        askworld(&["empty", "--max-steps", "20000"], input).text,
        "true\n[true, false]\n"
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut child = folder
        .command(&["empty"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b":tick 100000000\n")
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(
        (first.as_str(), ended.status.code(), ended.stderr.len()),
        ("[Clock] Tick 1", Some(0), 0)
    );
}

#[cfg(unix)]
#[test]
fn control_c_rolls_a_command_back_and_clears_an_idle_line() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["empty", "--max-steps", "100000000000"]);
    terminal
        .types("make_thing(); print(6 * 7); loop {}\r")
        .sees("42");
    terminal.presses("\x03").sees("interrupted");
    terminal
        .types("[half a line\r")
        .types("\x03")
        .types("[objects(\"thing\").len()]\r")
        .sees("[0]");
    terminal.leaves();
}

#[test]
fn appending_to_a_slot_is_charged_for_the_copy() {
    is_stopped(
        "class(\"b\", \"object\", #{ s: \"\" }); fn b.sing() { loop { this.s += \"la \"; } } make_b().sing()",
        "--max-",
    );
}

#[test]
fn a_flood_of_output_under_json_meets_the_memory_limit() {
    let run = askworld(
        &["empty", "--json", "--max-memory", "16M"],
        "loop { print(\"hello there, world\"); }\n6 * 7",
    );
    assert!(run.text.len() < 16 << 20);
    let replies = run.json_lines();
    assert!(
        replies[0]["error"]["message"]
            .as_str()
            .unwrap()
            .contains("--max-memory")
    );
    assert_eq!(replies[1]["value"], 42);
}

#[test]
fn what_multiplies_ends_the_command_with_one_error() {
    for breeder in [
        "fn b.breed() { after(1, this, \"breed\"); after(1, this, \"breed\"); } make_b().breed();",
        "fn b.clock_tick() { the(\"clock\").add(make_b()); } the(\"clock\").add(make_b());",
    ] {
        let run = askworld(
            &["empty", "--max-memory", "16M"],
            format!("class(\"b\"); {breeder}\n:tick 40\n\"alive\""),
        );
        assert_eq!(
            (
                run.says("--max-memory").text.matches("error:").count(),
                run.last_line()
            ),
            (1, "\"alive\"")
        );
    }
}

#[test]
fn an_error_that_repeats_is_shown_once_with_a_count() {
    let input = "class(\"b\"); fn b.clock_tick() { throw \"stuck\"; } the(\"clock\").add(make_b());\n:tick 50";
    assert_eq!(
        askworld(&["empty"], input)
            .says("49 more times")
            .text
            .matches("error: ")
            .count(),
        1
    );
}

#[test]
fn check_ends_by_itself() {
    let script =
        "fn object.spin() { loop {} } let o = make_object(); loop { attempt(o, \"spin\"); }";
    Folder::new()
        .write("w.rhai", script)
        .run(&["check", "w.rhai", "--max-seconds", "0.2"], "")
        .says("--max-seconds");
}

#[cfg(unix)]
#[test]
fn control_c_reaches_a_long_native_call() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["empty", "--max-steps", "100000000000"]);
    let work = "let a = []; a.pad(3000000, 0); print(6 * 7); loop { a.contains(1); a.sort(); a.to_string(); }\r";
    terminal.types(work).sees("42");
    terminal.presses("\x03").sees("interrupted");
    terminal.leaves();
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    use std::fs::File;

    let folder = Folder::new();
    folder.write("in", ":tick\n");
    for args in [
        &["campus"][..],
        &["campus", "--json"],
        &["draw", "map"],
        &["check", "campus", "--json"],
        &["run", "rps", "--help"],
    ] {
        let (input, full) = (
            File::open(folder.path("in")).unwrap(),
            File::create("/dev/full").unwrap(),
        );
        let ended = folder
            .command(args)
            .stdin(input)
            .stdout(full)
            .output()
            .unwrap();
        assert!(
            !ended.status.success() && ended.stderr.starts_with(b"error: cannot write"),
            "{args:?}: {ended:?}"
        );
    }
}
