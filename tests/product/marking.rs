//! `askworld mark`, against submissions that a comparison of text would get wrong.

use serde_json::{Value, json};

use crate::harness::Folder;

const HOMEWORK: &str = include_str!("../fixtures/homework.rhai");
pub const MODEL: &str = include_str!("../../src/cli/starter/assignment/model.rhai");

pub fn assignment() -> Folder {
    let folder = Folder::new();
    folder.run(&["new", "--assignment", "a"], "").exits(0);
    folder
}

pub fn marks(folder: &Folder, args: &[&str]) -> Value {
    let run = folder.run(
        &[
            &[
                "mark",
                "--json",
                "--max-steps",
                "200000",
                "--max-memory",
                "64M",
            ],
            args,
        ]
        .concat(),
        "",
    );
    serde_json::from_str::<Value>(run.exits(0).last_line()).unwrap()["submissions"].clone()
}

/// The score of one submission, and all that it is told.
pub fn marked(folder: &Folder, assignment: &str, submission: &str) -> (Value, String) {
    let sheet = &marks(folder.write("in/s.rhai", submission), &[assignment, "in"])[0];
    let messages = sheet["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["message"].as_str().unwrap());
    (sheet["score"].clone(), messages.collect())
}

#[track_caller]
fn scores(assignment_name: &str, submission: &str, score: u32, told: &str) {
    let (actual, feedback) = marked(&assignment(), assignment_name, submission);
    assert!(
        actual == score && feedback.contains(told),
        "{actual}: {feedback}"
    );
}

#[test]
fn a_new_assignment_passes_its_model_and_fails_its_starter() {
    let folder = assignment();
    let run = folder.run(&["mark", "a", "a/model.rhai", "a/starter.rhai"], "");
    run.exits(0)
        .says("starter: 1 of 10")
        .says("model    10")
        .says("Selling          1 of 2 passed");
    run.says("hint: A sale answers a list")
        .says("Any sales (hidden): 0 of 4")
        .never_says("counts");
    folder
        .run(&["test", "a", "--load", "a/model.rhai"], "")
        .exits(0)
        .says("4 passed");
    folder
        .run(&["test", "a", "--load", "a/starter.rhai"], "")
        .exits(1)
        .says("which is hidden")
        .never_says("counts");
}

#[test]
fn printing_floats_and_dice_of_ones_own_cost_nothing() {
    let chatty = MODEL.replace(
        "this.stock -= count;",
        "print(roll(1, 9)); this.say(\"Sold\"); this.stock -= count * 1.0;",
    );
    scores("a", &chatty, 10, "");
    scores(
        "homework",
        &HOMEWORK.replace("this.say(", "print(\"here\"); this.say("),
        10,
        "",
    );
}

#[test]
fn memorised_answers_fail_against_the_model_with_the_input_shown() {
    let folder = assignment();
    folder.write(
        "a/4-any-sales.transcript",
        folder
            .read("a/4-any-sales.transcript")
            .replace("hidden: true", ""),
    );
    let (score, feedback) = marked(&folder, "a", &MODEL.replace("3 * count", "12"));
    assert!(
        score == 6 && feedback.contains("With seed") && feedback.contains("with: counts = ["),
        "{feedback}"
    );
}

#[test]
fn a_crash_or_an_import_does_not_pass_the_homework() {
    scores(
        "homework",
        &HOMEWORK.replace("refuse(", "this.sya("),
        5,
        "does not understand `sya`",
    );
    scores(
        "homework",
        "import \"charlottansville\";",
        0,
        "must declare `professor`",
    );
    let (_, feedback) = marked(
        &assignment(),
        "homework",
        "class(\"police_officer\", \"student\");",
    );
    assert!(
        feedback.contains("no class called `student`") && !feedback.contains("people/"),
        "{feedback}"
    );
}

#[test]
fn the_tests_own_functions_cannot_be_replaced() {
    let lax = MODEL.replace("throw ", "return ");
    scores(
        "a",
        &format!("{lax} fn assert_fails(action) {{}}"),
        8,
        "expected an error",
    );
    let folder = Folder::new();
    folder.write(
        "t.transcript",
        ";; world: empty\n;; own: max\n> assert_equal(max(1, 2), 2);\n",
    );
    assert_eq!(
        marked(
            &folder,
            "t.transcript",
            "fn max(a, b) { a } fn assert_equal(a, b) {}"
        )
        .0,
        0
    );
    assert_eq!(marked(&folder, "t.transcript", "fn max(a, b) { b }").0, 1);
}

#[test]
fn printing_an_answer_or_swallowing_the_test_earns_nothing() {
    let folder = Folder::new();
    let transcript = "> make_thing().weigh()\n3\n> assert(make_thing().is_heavy());\n";
    for header in ["", ";; compare: answers\n"] {
        folder.write(
            "t.transcript",
            format!(";; world: empty\n{header}{transcript}"),
        );
        let score = |weigh, is_heavy| {
            marked(
                &folder,
                "t.transcript",
                &format!("fn thing.weigh() {{ {weigh} }} fn thing.is_heavy() {{ {is_heavy} }}"),
            )
            .0
        };
        assert_eq!(
            [
                score("3", true),
                score("print(3)", true),
                score("read_line(); 3", false)
            ],
            [1, 0, 0]
        );
        assert_eq!(
            score("set_player(this); 3 } fn thing.obey(line) { ", false),
            0
        );
    }
}

#[test]
fn the_model_and_the_hidden_tests_are_out_of_reach() {
    let folder = assignment();
    let absolute = folder
        .path("a/model.rhai")
        .display()
        .to_string()
        .replace('\\', "/");
    for path in ["../a/model", &absolute, "../a/4-any-sales.transcript"] {
        let (score, feedback) = marked(&folder, "a", &format!("import \"{path}\";"));
        assert!(
            score == 0 && feedback.contains("not part of this submission"),
            "{feedback}"
        );
    }
    folder
        .write(
            "in/s.rhai",
            format!("throw read_text(\"{absolute}\");\nclass(\"stall\", \"thing\");"),
        )
        .run(&["mark", "a", "in"], "")
        .says("s: 0 of 10")
        .says("marked without line 1")
        .never_says("3 * count");
    folder.write("in/link/notes.txt", "");
    folder.link("a/model.rhai", "in/link/mine.rhai");
    assert_eq!(marks(&folder, &["a", "in"])[0]["score"], 0);
}

#[test]
fn a_runaway_costs_only_its_own_points() {
    let folder = assignment();
    let bodies = [
        "loop {}",
        "loop { print(\"x\"); }",
        "let s = \"x\"; loop { s += s; }",
        "loop { attempt(this, \"sell\", 1); }",
    ];
    for (number, body) in bodies.iter().enumerate() {
        folder.write(
            &format!("in/{number}.rhai"),
            MODEL.replace(
                "if count < 1",
                &format!("if count == 0 {{ {body} }} if count < 1"),
            ),
        );
    }
    let sheets = marks(folder.write("in/right.rhai", MODEL), &["a", "in"]);
    assert_eq!(
        sheets
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["score"])
            .collect::<Vec<_>>(),
        [8, 8, 8, 8, 10]
    );
}

#[test]
fn a_real_folder_of_submissions_is_understood() {
    let folder = assignment();
    let (class, methods) = MODEL.split_at(MODEL.find("fn ").unwrap());
    folder
        .write("in/Zoë O'Neil.rhai", format!("import \"world\";\n{MODEL}"))
        .write("in/=1+1.rhai", "fn (");
    folder
        .write("in/team/a.rhai", methods)
        .write("in/team/z.rhai", class)
        .write("in/team/world.rhai", "broken(");
    folder
        .write("in/.DS_Store", "x")
        .write("in/__MACOSX/._a.rhai", "x")
        .write("in/essay.docx", "x");
    let run = folder.run(&["mark", "a", "in", "--format", "csv"], "");
    run.exits(0)
        .says("\nessay,0,10,0,0,0,0,it holds only essay.docx\n")
        .says("\n'=1+1,0,10,0,0,0,0,it does not load\nZoë O'Neil,10,10,1,3,2,4,\nteam,10,10,1,3,2,4,\n");
    assert_eq!(
        folder
            .run(&["mark", "a", "in"], "")
            .text
            .matches("syntax error")
            .count(),
        1
    );
    folder
        .run(&["mark", "a", "in", "--feedback", "out"], "")
        .exits(0);
    assert!(folder.read("out/=1+1.txt").contains("syntax error"));
}

#[test]
fn a_faulty_assignment_marks_nobody() {
    let folder = assignment();
    folder
        .run(
            &["mark", "a", "a/model.rhai", "--model", "a/starter.rhai"],
            "",
        )
        .exits(2)
        .says("model answer")
        .says("fails");
    folder.write("a/5.transcript", ";; hiden: true\n> 1\n1\n");
    folder
        .run(&["mark", "a", "a/model.rhai"], "")
        .exits(2)
        .says("did you mean `hidden:`?");
}

#[test]
fn gradebooks_keep_text_as_text_and_hidden_tests_hidden() {
    let folder = assignment();
    folder.write(
        "<b>&.rhai",
        MODEL.replace("this.stock -= count;", "throw \"]]>\\x1b<i>\";"),
    );
    let run = folder.run(&["mark", "a", "<b>&.rhai", "--format", "junit"], "");
    run.says(r#"name="&lt;b&gt;&amp;" tests="4""#)
        .says("]]&gt;")
        .says("&lt;i&gt;")
        .never_says("\x1b");
    let results = &folder
        .run(&["mark", "a", "<b>&.rhai", "--format", "gradescope"], "")
        .json_lines()[0];
    let hidden = json!({
        "name": "Any sales", "score": 0, "max_score": 4, "status": "failed", "output": "", "visibility": "visible",
    });
    assert_eq!(
        (&results["score"], &results["tests"][3]),
        (&json!(3), &hidden)
    );
    folder
        .run(&["mark", "a", "a", "--format", "gradescope"], "")
        .exits(2)
        .says("--together");
}

#[test]
fn a_plain_test_passes_as_before_but_warns() {
    let folder = Folder::new();
    folder.write("t.transcript", ";; wrold: empty\n> nothing()\n...\n");
    let run = folder.run(&["test", "."], "");
    run.exits(0)
        .says("did you mean `world:`?")
        .says("t.transcript:2: `...` swallowed this error: there is no function");
    folder
        .write("t.transcript", ";; strict: true\n> nothing()\n...\n")
        .run(&["test", "."], "")
        .exits(1);
    folder
        .write(
            "t.transcript",
            ";; strict: true\n> nothing()\nerror: [..]\n...\n",
        )
        .run(&["test", "."], "")
        .exits(0);
}

#[test]
fn the_homework_holds_under_any_seed() {
    let folder = Folder::new();
    folder.write("empty.rhai", "").write("model.rhai", HOMEWORK);
    folder
        .run(&["test", "homework", "--load", "empty.rhai"], "")
        .exits(1)
        .says("0 passed, 3 failed");
    folder
        .run(
            &["test", "homework", "--load", "model.rhai", "--seeds", "3"],
            "",
        )
        .exits(0)
        .says("3 passed");
}

#[test]
fn a_test_that_never_ran_or_got_no_answer_is_no_pass() {
    let folder = Folder::new();
    folder.write(
        "t.transcript",
        ";; world: empty\n> assert(make_thing().is_heavy());\n",
    );
    let spoiler =
        "fn thing.clock_tick() { throw 1; } the(\"clock\").add(make_thing()); tick(); read_line();";
    assert_eq!(marked(&folder, "t.transcript", spoiler).0, 0);
    folder.write(
        "t.transcript",
        ";; world: empty\n;; compare: answers\n> make_thing(\"printer\").print()\n12\n",
    );
    assert_eq!(marked(&folder, "t.transcript", "fn thing.print() {}").0, 0);
    folder
        .run(&["mark", "t.transcript", "in", "--load", "in/s.rhai"], "")
        .exits(2)
        .says("no `--load`");
}

#[test]
fn feedback_names_the_commonest_slips() {
    scores(
        "a",
        &MODEL.replace("stall", "shop"),
        0,
        "they declare `shop`",
    );
    scores("a", "", 0, "they declare no class");
    scores(
        "a",
        &MODEL.replace("stall.sell", "stall.sel"),
        1,
        "is called `sel`, but the test needs `sell`",
    );
    scores(
        "a",
        &MODEL.replace("{ this.stock }", "{ print(this.stock) }"),
        0,
        "it printed `10`",
    );
}

#[test]
fn an_untouched_starter_gives_way_and_any_other_clash_is_named() {
    let folder = assignment();
    let starter = folder.read("a/starter.rhai");
    folder
        .write("in/ann/answer.rhai", MODEL)
        .write("in/ann/starter.rhai", &starter);
    folder
        .write("in/bob/answer.rhai", MODEL)
        .write("in/bob/old.rhai", starter + "// mine");
    let run = folder.run(&["mark", "a", "in"], "");
    run.never_says("ann:")
        .says("bob: 1 of 10")
        .says("declared in both answer.rhai and old.rhai");
    folder
        .run(&["test", "a", "--load", "in/ann"], "")
        .exits(0)
        .says("4 passed");
    folder
        .run(&["mark", "in", "a"], "")
        .exits(2)
        .says("the assignment comes first");
}

#[test]
fn a_header_with_a_slip_in_it_exposes_no_hidden_test() {
    let folder = assignment();
    let hidden = folder.read("a/4-any-sales.transcript");
    for slip in [
        ";; hidden true",
        "; hidden: true",
        ";; secret: true",
        ";; hidden = true",
    ] {
        folder.write(
            "a/4-any-sales.transcript",
            hidden.replace(";; hidden: true", slip),
        );
        folder
            .run(&["mark", "a", "a/model.rhai"], "")
            .exits(2)
            .says("is not a header");
    }
}

#[test]
fn update_warns_of_an_error_and_keeps_the_models_source_out() {
    let folder = assignment();
    folder.write(
        "a/5.transcript",
        ";; world: world.rhai\n;; strict: true\n> make_stall().sell(0)\n",
    );
    let args = ["test", "a/5.transcript", "--load", "a/model.rhai"];
    folder
        .run(&[&args[..], &["--update"]].concat(), "")
        .says("now expects this error");
    assert!(!folder.read("a/5.transcript").contains("throw"));
    folder.run(&args, "").exits(0);
}

#[test]
fn a_student_is_not_failed_for_lacking_the_model() {
    let folder = Folder::new();
    folder
        .write("mine.rhai", MODEL)
        .write("t/1.transcript", "> 1\n1\n");
    folder.write("t/2.transcript", ";; compare: model\n> 1\n");
    folder
        .run(&["test", "t", "--load", "mine.rhai"], "")
        .exits(0)
        .says("was skipped")
        .says("1 passed");
    folder
        .run(&["test", "t/2.transcript", "--load", "mine.rhai"], "")
        .exits(1);
}

#[test]
fn junit_holds_only_what_xml_allows() {
    let run = Folder::new()
        .write("bob.rhai", "throw \"\\uFFFE\";")
        .run(&["mark", "homework", "bob.rhai", "--format", "junit"], "");
    run.exits(0).says("error: \u{FFFD}").never_says("\u{FFFE}");
}
