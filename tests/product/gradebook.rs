//! `mark --roster`: from a gradebook's export to a file that it imports.

use crate::harness::{Folder, Run};
use crate::marking::{MODEL, assignment};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),A market stall (8),Current Score\r\n\
    ,,,,,,Manual Posting,\r\n\
    \x20   Points Possible,,,,,5.00,20.00,(read only)\r\n\
    \"Díaz, José\",11,s11,jdiaz,A,4.00,,80\r\n\
    \"Lee, Bo\",12,s12,blee,A,5.00,EX,100\r\n\
    \"Student, Test\",99,,x,A,,,\r\n";

fn with_roster(roster: impl AsRef<[u8]>, submissions: &[&str], more: &[&str]) -> (Folder, Run) {
    let folder = assignment();
    for name in submissions {
        folder.write(&format!("in/{name}"), MODEL);
    }
    let args = [&["mark", "a", "in", "--roster", "r.csv"], more].concat();
    let run = folder.write("r.csv", roster).run(&args, "");
    (folder, run)
}

/// Canvas's importer wants its own columns of identity first, and finds an assignment by the id in
/// brackets. It changes the marks of any other column that the file has.
#[test]
fn canvas_gets_its_own_column_scaled_and_no_other() {
    let utf16 = format!("\u{FEFF}{CANVAS}");
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in [
        CANVAS.into(),
        format!("\u{FEFF}{CANVAS}").into_bytes(),
        utf16,
    ] {
        let (folder, run) = with_roster(
            saved,
            &["diazjose_11_501_s.rhai", "nobody_77_502_s.rhai"],
            &[],
        );
        run.exits(0)
            .says("scaled to that column's 20 points")
            .says("Missing, and left as they were (1): Lee, Bo")
            .says("Unmatched, and not in that file (1): nobody");
        assert_eq!(
            folder.read("r-marked.csv"),
            "\u{FEFF}Student,ID,SIS User ID,SIS Login ID,Section,A market stall (8)\n\
             ,,,,,Manual Posting\n    Points Possible,,,,,20.00\n\
             \"Díaz, José\",11,s11,jdiaz,A,20\n\"Lee, Bo\",12,s12,blee,A,EX\n\"Student, Test\",99,,x,A,\n"
        );
    }
}

#[test]
fn a_mark_that_would_be_replaced_is_named() {
    let (_, run) = with_roster(
        CANVAS,
        &["leebo_12_501_s.rhai", "diazjose_11_502_s.rhai"],
        &[],
    );
    run.says("would change (1): Lee, Bo, EX to 20");
}

#[test]
fn moodles_worksheet_is_filled_in_and_tells_who_was_late() {
    let roster = "Identifier;Full name;Status;Grade;Maximum Grade\n\
        Participant 71;Ann Doe;Submitted for grading - 2 hours late;;2,50\n";
    let (folder, run) = with_roster(roster, &["Ann Doe_71_assignsubmission_file_/s.rhai"], &[]);
    run.exits(0).says("late");
    assert!(folder.read("r-marked.csv").ends_with("late;2,5;2,50\n"));
}

#[test]
fn a_plain_list_gets_a_new_column_and_namesakes_are_not_guessed() {
    let roster = "First name,Last name\nZoë,O'Neil\nBo,Lee\nBo,Lee\n";
    let (folder, run) = with_roster(
        roster,
        &["oneil zoe.rhai", "Bo Lee.rhai"],
        &["--column", "HW1", "-o", "o.csv"],
    );
    run.says("it is a new one")
        .says("Unmatched, and not in that file (1): Bo Lee");
    assert_eq!(
        folder.read("o.csv"),
        "\u{FEFF}First name,Last name,HW1\nZoë,O'Neil,10\nBo,Lee,\nBo,Lee,\n"
    );
}

#[test]
fn a_roster_that_cannot_be_used_is_refused_and_none_is_written_over() {
    for (roster, why) in [
        ("", "it is empty"),
        ("1,2\n3,4\n", "names the students"),
        ("PK\x03\x04\0\0", "spreadsheet"),
    ] {
        with_roster(roster, &["ann.rhai"], &[]).1.exits(2).says(why);
    }
    let (folder, run) = with_roster(CANVAS, &["ann.rhai"], &["-o", "r.csv"]);
    run.exits(2).says("write over the roster");
    assert_eq!(folder.read("r.csv"), CANVAS);
}

#[test]
fn a_doubtful_column_or_namesake_is_not_guessed() {
    let roster = "Student,ID,Section,Lab 1 (part A) (7),Lab 1 (part B) (8)\n\"Lee, Bo\",12,A,,\n";
    with_roster(roster, &["ann.rhai"], &["--column", "Lab 1"])
        .1
        .exits(2)
        .says("could be");
    with_roster(CANVAS, &["leebo_77_501_s.rhai"], &[])
        .1
        .says("Unmatched, and not in that file (1): leebo");
}
