//! A hint that shows code must show code that works, so each is applied and then run.

use crate::harness::{Folder, askworld};

const CAT: &str = r#"class("cat", "object", #{ age: 2 });"#;
const MAIN: &str = "fn main() { print(make_cat().answer()); }";

/// The body of a method with a mistake in it, and what the method answers once that is mended.
const BODIES: &[(&str, &str)] = &[
    ("this.lives", "0"),
    (
        r#"try { throw new Exception("bad"); } catch (why) { return why; }"#,
        "bad",
    ),
    (
        "try { throw new Stop(); } catch (why) { return why; }",
        "Stop",
    ),
    (
        "if this.age > 2 { 1 } elif this.age > 1 { 2 } else { 3 }",
        "2",
    ),
    ("if false {\n1\n}\nelif true {\n2\n}", "2"),
    ("if false {\n1\n} elif true {\n2\n}", "2"),
    ("int n = 3; n", "3"),
    ("int n; n += 4; n", "4"),
    (r#"String s = "a; b"; s"#, "a; b"),
    ("this.age > 0 ? 1 : 2", "1"),
    ("let a = false; a ? 1 : 2", "2"),
    ("let a = this.age == 2 ? 5 : 6; a", "5"),
    ("return max(0, this.age > 5 ? 7 : 8);", "8"),
    ("let s = 0; for (int i = 0; i < 3; i++) { s += i; } s", "3"),
    ("let s = 0; for (let i = 1; i <= 3; i++) { s++; } s", "3"),
];

/// What stands between the class and a method that answers `this.lives`.
const FIELDS: &[(&str, &str)] = &[
    ("private int lives;", "0"),
    ("int lives;", "0"),
    ("public int lives = 9;", "9"),
];

/// Does what the hints say until the script runs, and answers what it prints.
fn mended_output(script: &str) -> String {
    let mut lines: Vec<_> = script.lines().map(String::from).collect();
    for _ in 0..3 {
        let run = Folder::new()
            .write("a.rhai", lines.join("\n"))
            .run(&["run", "a.rhai"], "");
        let Some((_, place)) = run.text.split_once("--> a.rhai:") else {
            return run.exits(0).text.trim().into();
        };
        let at = place.split(':').next().unwrap().parse::<usize>().unwrap() - 1;
        let help = run
            .text
            .lines()
            .find(|line| line.contains("help:"))
            .expect(&run.text);
        let code = help.split('`').nth(1).unwrap_or_default();
        if help.contains("leave this line out") || run.text.contains("this line can go") {
            lines[at].clear();
        }
        if code.starts_with("class(") {
            lines[0] = code.into();
        } else {
            lines[at] = code.into();
        }
    }
    panic!(
        "the hints never mend:\n{script}\nThey lead to:\n{}",
        lines.join("\n")
    );
}

#[test]
fn a_hint_about_a_method_mends_it() {
    for (body, answer) in BODIES {
        let script = format!("{CAT}\nfn cat.answer() {{ {body} }}\n{MAIN}");
        assert_eq!(mended_output(&script), *answer, "{body}");
    }
}

#[test]
fn a_hint_about_a_field_or_an_annotation_mends_it() {
    for (field, answer) in FIELDS {
        let script = format!("{CAT}\n{field}\n@Override\nfn cat.answer() {{ this.lives }}\n{MAIN}");
        assert_eq!(mended_output(&script), *answer, "{field}");
    }
}

#[test]
fn a_word_from_another_language_is_given_its_counterpart() {
    let cases = [
        ("for i in range(3) {}", "`for i in 0..3`"),
        ("let all = []; all.append(3);", "`push`"),
        ("let all = []; all.add(3);", "`push(item)`"),
        ("[1].length", "`len()`"),
        (
            "fn count() { total = 3; total } count()",
            "`let total = 0;`",
        ),
        ("ask alysa look", "did you mean `alyssa-p-hacker`?"),
    ];
    for (line, hint) in cases {
        askworld(&["campus"], line).says(hint);
    }
}

#[test]
fn eval_runs_code_in_the_middle_of_a_game_as_one_step() {
    let lines =
        "play_game();\n:eval make_thing(\"rock\");\n:eval 6 * 7\n:undo\n:eval the(\"rock\")";
    askworld(&["cloak"], lines)
        .says("42")
        .says("no object called `rock`");
}
