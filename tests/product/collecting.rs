//! What `mark`, `match` and `--guests` make of a course's download.

use serde_json::{Value, json};

use crate::harness::zip_of;
use crate::marking::{MODEL, assignment, marks};

const RIGHT: &[u8] = MODEL.as_bytes();
const POOR: &[u8] = b"class(\"stall\", \"thing\");";

/// Each row's name, score and lateness.
fn rows_for(name: &str, files: &[(&str, &[u8])]) -> Value {
    let folder = assignment();
    let rows = |path| {
        let sheets = marks(&folder, &["a", path]);
        let sheets = sheets.as_array().unwrap().iter();
        Value::from_iter(sheets.map(|it| json!([it["name"], it["score"], it["late"]])))
    };
    let zip = format!("{name}.zip");
    folder.write(&zip, zip_of(files));
    for (path, bytes) in files {
        folder.write(&format!("{name}/{path}"), bytes);
    }
    assert_eq!(
        rows(&zip),
        rows(name),
        "a zip and the folder that it unpacks to"
    );
    rows(name)
}

#[test]
fn canvas_gives_a_row_for_each_student_with_their_latest_files_together() {
    let (class, methods) = MODEL.split_at(MODEL.find("fn ").unwrap());
    let methods = format!("import \"kinds\";\n{methods}");
    let project = zip_of(&[("work/stall.rhai", RIGHT)]);
    let files: [(_, &[u8]); 6] = [
        ("doeann_11_501_kinds.rhai", class.as_bytes()),
        ("doeann_11_502_stall.rhai", methods.as_bytes()),
        ("leebo_LATE_12_503_stall.rhai", POOR),
        ("leebo_LATE_12_504_stall-1.rhai", RIGHT),
        ("mocy_13_505_project.zip", &project),
        ("oyadi_14_506_stall.rhai.txt", RIGHT),
    ];
    assert_eq!(
        rows_for("submissions", &files),
        json!([
            ["doeann", 10, false],
            ["leebo", 10, true],
            ["mocy", 10, false],
            ["oyadi", 10, false]
        ])
    );
}

#[test]
fn moodle_blackboard_and_github_classroom_name_their_students() {
    let moodle = [
        ("José Díaz_71_assignsubmission_file_/stall.rhai", RIGHT),
        ("Bo Lee_72_assignsubmission_file_/stall.rhai", POOR),
    ];
    assert_eq!(
        rows_for("moodle", &moodle),
        json!([["Bo Lee", 0, false], ["José Díaz", 10, false]])
    );
    let blackboard: [(_, &[u8]); 3] = [
        ("Stall_adoe_attempt_2026-03-01-10-00-00_stall.rhai", POOR),
        (
            "Stall_adoe_attempt_2026-03-02-09-00-00.txt",
            b"Name: Ann Doe (adoe)\n",
        ),
        ("Stall_adoe_attempt_2026-03-02-09-00-00_mine.rhai", RIGHT),
    ];
    assert_eq!(
        rows_for("gradebook", &blackboard),
        json!([["Ann Doe", 10, false]])
    );
    let github = [
        ("stall-ann-d/stall.rhai", RIGHT),
        ("stall-bo/stall.rhai", POOR),
    ];
    assert_eq!(
        rows_for("stall-submissions", &github),
        json!([["ann-d", 10, false], ["bo", 0, false]])
    );
}

#[test]
fn a_time_after_the_due_one_is_late() {
    let folder = assignment();
    folder.write(
        "in/Stall_adoe_attempt_2026-03-02-09-00-00_stall.rhai",
        MODEL,
    );
    let is_late = |due| marks(&folder, &["a", "in", "--due", due])[0]["late"].clone();
    assert_eq!(
        ["2026-03-01", "2026-03-02 08:59", "2026-03-02"].map(is_late),
        [true, true, false]
    );
    for due in ["Friday", "2026-03-01 1700"] {
        folder
            .run(&["mark", "a", "in", "--due", due], "")
            .exits(2)
            .says("24-hour time");
    }
}

#[test]
fn the_workbenchs_download_is_under_its_students_name() {
    let download = zip_of(&[
        ("submission.json", br#"{"name": "Ann Doe"}"#),
        ("starter.rhai", RIGHT),
    ]);
    assert_eq!(
        rows_for("class", &[("work (1).zip", &download), ("bo.rhai", POOR)]),
        json!([["bo", 0, false], ["Ann Doe", 10, false]])
    );
}

#[test]
fn files_that_cannot_be_used_get_a_row_and_a_reason() {
    let folder = assignment();
    let deep = (0..9).fold(zip_of(&[("s.rhai", RIGHT)]), |inner, _| {
        zip_of(&[("z.zip", &inner)])
    });
    let huge = zip_of(&[("s.rhai", &vec![b' '; 40 << 20])]);
    folder
        .write("in/deep.zip", deep)
        .write("in/huge.zip", huge)
        .write("in/torn.zip", "PK\x03\x04");
    folder
        .write("in/essay/essay.pdf", "%PDF")
        .write("in/right.rhai", MODEL);
    let sheets = marks(&folder, &["a", "in"]);
    assert_eq!(sheets.as_array().unwrap().len(), 5);
    for sheet in sheets
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["name"] != "right")
    {
        let has_reason = sheet["problems"] != json!([])
            || sheet["tests"][0]["message"].to_string().contains("error");
        assert!(sheet["score"] == 0 && has_reason, "{sheet}");
    }
}

#[test]
fn a_file_that_is_taken_for_an_earlier_upload_is_named() {
    let folder = assignment();
    folder
        .write("in/leebo_12_501_part.rhai", POOR)
        .write("in/leebo_12_502_part-2.rhai", MODEL);
    folder
        .run(&["mark", "a", "in"], "")
        .says("part.rhai was taken for an earlier upload");
}

#[test]
fn nine_comes_before_ten() {
    let folder = assignment();
    folder
        .write("in/ann/v9/stall.rhai", POOR)
        .write("in/ann/v10/stall.rhai", MODEL);
    folder.write(
        "a/10-last.transcript",
        ";; world: world.rhai\n;; title: Last\n> 1\n1\n",
    );
    let sheet = &marks(&folder, &["a", "in"])[0];
    assert_eq!(
        (&sheet["score"], &sheet["tests"][4]["title"]),
        (&json!(11), &json!("Last"))
    );
}

#[test]
fn a_match_and_guests_take_the_same_download() {
    let folder = assignment();
    let bot =
        |throw| format!("class(\"bot\", \"rps_player\"); fn bot.next_move() {{ \"{throw}\" }}");
    let [rock, paper] = ["r", "p"].map(bot);
    let files = [
        ("doeann_11_501_bot.rhai", rock.as_bytes()),
        ("leebo_12_502_bot.rhai.txt", paper.as_bytes()),
    ];
    folder.write("bots.zip", zip_of(&files));
    folder
        .run(&["match", "rps", "bots.zip"], "")
        .exits(0)
        .says("doeann")
        .says("leebo")
        .never_says("_50");
    let hut = b"make_place(\"hut\");";
    folder.write(
        "huts.zip",
        zip_of(&[
            ("doeann_11_501_hut.rhai", hut),
            ("leebo_12_502_hut.rhai", hut),
        ]),
    );
    folder
        .run(&["empty", "--guests", "huts.zip"], ":guests")
        .exits(0)
        .says("doeann")
        .says("leebo");
}
