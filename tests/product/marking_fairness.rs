//! A slip costs only what depends on it, and the feedback helps to find it.

use crate::harness::Folder;
use crate::marking::{MODEL, assignment, marked, marks};

#[test]
fn one_bad_part_costs_only_the_tests_that_need_it() {
    let folder = assignment();
    let cases = [
        (
            format!("{MODEL}\nmake_stall().sel(1);"),
            10,
            "line 19 of s.rhai",
        ),
        (format!("{MODEL}\nloop {{}}"), 10, "line 19 of s.rhai"),
        (
            format!("fn stall.spare() {{\n    1 +* 2\n}}\n{MODEL}"),
            10,
            "lines 1 to 3 of s.rhai",
        ),
        (
            MODEL.replace("3 * count;", "3 * ;"),
            1,
            "lines 9 to 17 of s.rhai",
        ),
    ];
    for (submission, score, place) in cases {
        let run = folder
            .write("in/s.rhai", submission)
            .run(&["mark", "a", "in", "--max-steps", "200000"], "");
        run.says(&format!("s: {score} of 10"))
            .says(&format!("It was marked without {place}"));
    }
    folder
        .write("two/ann/stall.rhai", MODEL)
        .write("two/ann/draft.rhai", "fn unfinished( {");
    let sheet = &marks(&folder, &["a", "two"])[0];
    assert!(
        sheet["score"] == 10 && sheet["left_out"][0].to_string().contains("draft.rhai"),
        "{sheet}"
    );
}

fn marked_by(test: &str, submission: &str) -> (serde_json::Value, String) {
    let folder = Folder::new();
    folder.write(
        "t.transcript",
        format!(";; world: empty\n;; compare: answers\n{test}"),
    );
    marked(&folder, "t.transcript", submission)
}

#[test]
fn answers_are_compared_by_what_they_hold() {
    let test = "> bag()\n[#<thing thing-1>, 2]\n";
    assert_eq!(
        marked_by(test, "make_thing(); fn bag() { vector([make_thing(), 2]) }").0,
        1
    );
    assert_eq!(
        marked_by(test, "fn bag() { [make_thing(\"pip\"), 2] }").0,
        0
    );
}

#[test]
fn feedback_points_at_the_difference() {
    let (_, feedback) = marked_by("> sign()\n1\n", "fn sign() { 1 }");
    assert!(feedback.contains(";; own: sign"), "{feedback}");
    let (_, feedback) = marked_by("> wall()\n\"%\"\n", "fn wall() { '%' }");
    assert!(feedback.contains("is a character"), "{feedback}");
    let long = "x".repeat(70);
    let (_, feedback) = marked_by(
        &format!("> row()\n\"{long}a\"\n"),
        &format!("fn row() {{ \"{long}b\" }}"),
    );
    assert!(
        feedback.contains("first differ at character 72"),
        "{feedback}"
    );
    let folder = assignment();
    folder.write(
        "in/s.rhai",
        MODEL.replace("3 * count", "count") + "fn stall.clock_tik() {}",
    );
    folder
        .run(&["mark", "a", "in"], "")
        .says("These may be why")
        .says("clock_tik");
}

#[test]
fn a_test_gives_credit_in_parts() {
    let test = "> let n = base();\n;; credit: 1\n> n\n1\n;; credit: 2.5\n> twice(n)\n2\n";
    let score = |code| marked_by(test, code).0.as_f64().unwrap();
    assert_eq!(score("fn base() { 1 } fn twice(n) { 2 * n }"), 3.5);
    assert_eq!(score("fn base() { 1 }"), 1.0);
    assert_eq!(score("fn base() { 0 } fn twice(n) { 2 }"), 2.5);
    assert_eq!(score("fn twice(n) { 2 }"), 0.0);
}

#[test]
fn only_the_teacher_sees_why_a_hidden_test_failed_and_can_step_through_it() {
    let folder = assignment();
    folder.write(
        "in/bob.rhai",
        MODEL.replace("count > this.stock", "count >= this.stock"),
    );
    let run = folder.run(
        &["mark", "a", "in", "--show-hidden", "--feedback", "out"],
        "",
    );
    run.says("With seed").says("counts");
    assert!(!folder.read("out/bob.txt").contains("seed"));
    let run = folder.run(
        &["mark", "a", "in", "--show-hidden", "--format", "gradescope"],
        "",
    );
    run.exits(0).never_says("seed");
    let run = folder.run(
        &["mark", "a", "in", "--open", "bob", "4"],
        "counts.len() > 0\n:steps\n:undo\n",
    );
    run.says("With seed").says("true");
    let run = folder.run(&["mark", "a", "in", "--open", "bib", "4"], "");
    run.exits(2).says("did you mean `bob`");
}

#[test]
fn a_backup_that_costs_only_a_hidden_test_is_still_named() {
    let folder = assignment();
    let old = MODEL.replace("count > this.stock", "count >= this.stock");
    folder
        .write("in/gus/stall.rhai", MODEL)
        .write("in/gus/stall_old.rhai", old);
    let run = folder.run(&["mark", "a", "in", "--format", "csv"], "");
    run.says("gus,6,")
        .says("declared in both stall.rhai and stall_old.rhai");
}

#[test]
fn each_failure_of_a_test_has_its_own_hint() {
    let test = ";; world: empty\n;; hint: first\n> 1\n2\n;; hint: second\n> 3\n4\n";
    let folder = Folder::new();
    let run = folder.write("t.transcript", test).run(&["test", "."], "");
    run.says("hint: first").says("hint: second");
}
