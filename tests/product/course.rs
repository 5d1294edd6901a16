//! The ten lessons, `askworld learn` and `askworld handout`.

use serde_json::json;

use crate::classroom::garden;
use crate::harness::{Folder, project};
use crate::marking::{MODEL, assignment, marks};

const FIRST_MODEL: &str = include_str!("../../src/course/lessons/01-messages/model.rhai");

#[test]
fn every_lessons_model_passes_each_test_and_its_starter_none() {
    let folder = Folder::new();
    for number in (1..=10).map(|it| it.to_string()) {
        folder
            .run(&["new", "--lesson", &number, &number], "")
            .exits(0);
        let [model, starter] = ["model", "starter"].map(|it| format!("{number}/{it}.rhai"));
        folder.run(&["check", &model], "").exits(0);
        let run = folder.run(&["mark", "--json", &number, &model, &starter], "");
        let sheets = &run.exits(0).json_lines()[0]["submissions"];
        assert_eq!(
            sheets[0]["score"], sheets[0]["max_score"],
            "lesson {number}"
        );
        assert_eq!(
            (&sheets[1]["score"], &sheets[1]["left_out"]),
            (&json!(0), &json!([])),
            "lesson {number}"
        );
    }
}

#[test]
fn a_lesson_asks_for_a_prediction_checks_each_step_and_keeps_its_place() {
    let folder = Folder::new();
    let run = folder.run(
        &["learn", "1"],
        ":next\n:guess 6\n:next\n:next\n:hint\n:hint\n",
    );
    run.says("Step 1 of 6: Ask a kettle")
        .says("Make your prediction first")
        .says("Not what you predicted.\nA message goes to one receiver")
        .says("Not yet. The check ran in a fresh world:\n> let small")
        .says("Hint 1 of 2")
        .says("Hint 2 of 2");
    assert!(!folder.path("01-messages/model.rhai").exists());
    folder.run(&["learn"], "").says("1 of 6 steps");
    folder.write("01-messages/starter.rhai", FIRST_MODEL);
    let run = folder.run(&["learn", "1"], ":next\n");
    run.never_says("Step 1")
        .says("Right: Use the answers.")
        .says("Step 3 of 6");
    assert_eq!(folder.read("01-messages/starter.rhai"), FIRST_MODEL);
    folder
        .run(&["learn", "11"], "")
        .exits(2)
        .says("from 1 to 10");
}

#[test]
fn a_lesson_opens_from_inside_its_folder_and_with_a_broken_file() {
    let folder = Folder::new();
    folder.run(&["learn", "1"], ":guess 5\n:next\n").exits(0);
    folder.write("01-messages/starter.rhai", "# add them");
    let run = folder.run(&["learn", "1"], ":hint\n:next\n");
    run.says("starts without your file")
        .says("Hint 1")
        .says("Not yet.");
    let mut inside = folder.command(&["learn", "1"]);
    let output = inside
        .current_dir(folder.path("01-messages"))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Step 2 of 6"));
}

#[test]
fn a_python_habit_with_lists_is_answered_with_rhais_way() {
    let run = crate::harness::askworld(
        &["empty"],
        "sum([1])\nmax([1])\n[1].count(1)\nlet ys = [x * 2 for x in [1]];\n",
    );
    run.says("sum + it")
        .says("max(best, it)")
        .says("it == wanted")
        .says("[1].map(|x| x * 2)");
}

#[test]
fn the_host_sees_who_is_at_which_step_and_the_common_errors() {
    let (_folder, server) = garden();
    let link = format!("http://{}/#code={}", server.authority(), server.code);
    for name in ["Ann", "Bob"] {
        let args = ["learn", "1", "--class", &link, "--name", name];
        Folder::new()
            .run(&args, ":guess 5\n:next\n:next\n")
            .says("As you predicted");
    }
    let course = server.host().value_of("course");
    let progress = &course["standings"][0]["progress"];
    assert_eq!(
        (&progress["done"], &progress["step"]),
        (&json!(1), &json!("Use the answers"))
    );
    assert_eq!(course["errors"][0]["names"], json!(["Ann", "Bob"]));
}

#[test]
fn a_handout_holds_no_model_and_no_hidden_test() {
    let folder = assignment();
    folder
        .write("a/second-model.rhai", MODEL)
        .write("a/marks.csv", "ann,10");
    let handout = &folder
        .run(&["handout", "a", "--json"], "")
        .exits(0)
        .json_lines()[0];
    assert_eq!(
        handout["left_out"],
        json!([
            "4-any-sales.transcript",
            "marks.csv",
            "model.rhai",
            "second-model.rhai"
        ])
    );
    let packed = handout["link"]
        .as_str()
        .unwrap()
        .split_once("#starter=")
        .unwrap()
        .1;
    let opened =
        String::from_utf16(&lz_str::decompress_from_encoded_uri_component(packed).unwrap())
            .unwrap();
    assert!(
        opened.contains("A market stall")
            && !opened.contains("3 * count")
            && !opened.contains("hidden")
    );
    let zip = std::fs::File::open(folder.path("a-handout.zip")).unwrap();
    zip::ZipArchive::new(zip)
        .unwrap()
        .extract(folder.path("out"))
        .unwrap();
    let run = folder.run(&["test", "out/a", "--load", "a/model.rhai"], "");
    run.exits(0).says("3 passed");

    folder.write("a/starter.rhai", "import \"model\";");
    folder
        .run(&["handout", "a"], "")
        .exits(2)
        .says("is the model answer");
}

#[test]
fn the_last_lessons_character_can_join_a_class() {
    let model = project("src/course/lessons/10-mind/model.rhai");
    let run = Folder::new().run(&["campus", "--guest", model.to_str().unwrap()], ":tick 3\n");
    run.exits(0).never_says("error");
}

#[test]
fn a_lessons_folder_is_a_submission() {
    let folder = Folder::new();
    folder.run(&["new", "--lesson", "1", "a"], "").exits(0);
    folder.run(&["learn", "1"], "").exits(0);
    folder.write("01-messages/starter.rhai", FIRST_MODEL);
    let sheet = &marks(&folder, &["a", "01-messages", "--together"])[0];
    assert_eq!(sheet["score"], sheet["max_score"]);
}
