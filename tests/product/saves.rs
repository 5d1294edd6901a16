//! Saves on other machines, after edits, and when damaged.

use crate::harness::{Folder, askworld, project};

const CAT: &str = "import \"parts/paw\";\nclass(\"cat\", \"paw\", #{ lives: 9, mood: \"calm\" });\nfn cat.fall() { this.lives -= 1; this.lives }\nmake_cat(\"tom\"); print(\"loaded\");";

fn saved_cat() -> String {
    let folder = Folder::new();
    folder.write("cat.rhai", CAT).write("parts/paw.rhai", "class(\"paw\");");
    folder.run(&["cat.rhai"], "ask tom fall\nfn cat.feel() { this.mood }\n:save cat.json").exits(0);
    folder.read("cat.json")
}

#[test]
fn a_save_opens_with_nothing_beside_it_and_makes_nothing_twice() {
    let save = saved_cat();
    assert!(!save.contains("fn person."), "built-in scripts are named, not copied");
    let run = Folder::new().write("moved", save).run(&["moved"], "ask tom fall\nask tom feel\nobjects(\"cat\").len()");
    assert_eq!(run.text, "7\ncalm\n1\n");
}

#[test]
fn slots_are_matched_by_name() {
    let edited = saved_cat().replace(r#"mood: \"calm\""#, "age: 3").replace("this.mood", "this.age");
    let run = Folder::new().write("cat.json", edited).run(&["cat.json"], "ask tom fall\nask tom feel");
    run.exits(0).says("`cat` has no slot `mood`").says("7\n3\n");
}

#[test]
fn a_bad_save_names_its_file_and_cause_and_leaves_the_world_alone() {
    let save = saved_cat();
    let deep = format!("\"lives\":{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let cases = [
        (save[..save.len() / 2].to_owned(), "cut short"),
        (String::new(), "empty"),
        ("{\"name\": 1}".into(), "not an askworld save"),
        (save.replace("\"version\": 1", "\"version\": 2, \"new\": 0"), "version 2, from a newer askworld"),
        (save.replace("\"lives\":8", "\"lives\":{\"object\":99}"), "mentions object 99"),
        (save.replace("\"lives\":8", &deep), "nested more than"),
        (save.replace("\"name\":\"tom\"", "\"name\":\"tom\",\"contents\":[1]"), "would contain itself"),
        (save.replace("\"id\":1", "\"id\":5"), "object 1 is missing"),
        (save.replace("fn cat.fall()", "fn cat.fall("), "syntax error"),
    ];
    for (text, cause) in cases {
        let run = Folder::new()
            .write("bad.json", text)
            .run(&["empty"], "make_thing(\"rock\");\n:restore bad.json\nthe(\"rock\")");
        assert_eq!(run.says("cannot restore `bad.json`").says(cause).last_line(), "#<thing rock>");
    }
}

#[test]
fn saving_never_overwrites_other_work_and_restoring_can_be_undone() {
    let folder = Folder::new();
    let run = folder
        .write("notes.txt", "mine")
        .run(&["empty"], ":save notes.txt\n:save a.json\nmake_thing(\"rock\");\n:restore a.json\n:undo\nthe(\"rock\")");
    assert_eq!(run.says("`notes.txt` is not a save").last_line(), "#<thing rock>");
    assert_eq!(folder.read("notes.txt"), "mine");
}

#[test]
fn reading_a_line_keeps_what_came_before_it() {
    let run =
        askworld(&["empty"], "make_thing(\"a\"); read_line(); make_thing(\"b\"); throw 1\nanswer\nobjects(\"thing\")");
    assert_eq!(run.last_line(), "[#<thing a>]");
}

#[test]
fn the_version_1_fixture_opens_for_good() {
    askworld(&["test", project("tests/fixtures/version-1.transcript").to_str().unwrap()], "").exits(0);
}
