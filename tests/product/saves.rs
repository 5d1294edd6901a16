//! Saves on other machines, after edits, and when damaged.

use crate::harness::{Folder, askworld, project};

const CAT: &str = "import \"parts/paw\";\nclass(\"cat\", \"paw\", #{ lives: 9, mood: \"calm\" });\nfn cat.fall() { this.lives -= 1; this.lives }\nmake_cat(\"tom\"); print(\"loaded\");";

fn saved_cat() -> String {
    let folder = Folder::new();
    folder
        .write("cat.rhai", CAT)
        .write("parts/paw.rhai", "class(\"paw\");");
    folder
        .run(
            &["cat.rhai"],
            "ask tom fall\nfn cat.feel() { this.mood }\n:save cat.json",
        )
        .exits(0);
    folder.read("cat.json")
}

#[test]
fn a_save_opens_with_nothing_beside_it_and_makes_nothing_twice() {
    let save = saved_cat();
    assert!(
        !save.contains("fn person."),
        "built-in scripts are named, not copied"
    );
    let run = Folder::new().write("moved", save).run(
        &["moved"],
        "ask tom fall\nask tom feel\nobjects(\"cat\").len()",
    );
    assert_eq!(run.text, "7\ncalm\n1\n");
}

#[test]
fn what_cannot_be_worked_out_again_is_saved() {
    let script = "const SECRET = roll(1, 1000000); const A = make_thing(); const B = make_thing(); make_thing(\"tom\");
        class(\"fan\", \"object\", #{ idol: the(\"tom\"), luck: roll(1, 1000000) });
        fn fan.tell() { [global::SECRET, global::A, global::B, this.idol, this.luck] }";
    let folder = Folder::new();
    let past = "destroy(the(\"tom\"))\nlet g = || 1; let h = || 2;\ng = h\n";
    let future = "[make_fan().tell(), g.call()]\n";
    let original = folder
        .write("fan.rhai", script)
        .run(&["fan.rhai"], format!("{past}:save fan.json\n{future}"));
    assert_eq!(
        folder.run(&["fan.json"], future).exits(0).last_line(),
        original.exits(0).last_line()
    );
}

#[test]
fn a_variable_that_holds_code_is_made_again_from_what_it_used() {
    let lines = [
        "fn adder(n) { |x| x + n }",
        "let k = 5; let clock = the(\"clock\");",
        "let add = adder(k);",
        "let time = get_method(clock, \"time\");",
        "let below = 0..k;",
        "k = 0;",
        ":save s.json",
        ":restore s.json",
        "[add.call(1), time.call(), 4 in below]",
    ];
    assert_eq!(
        askworld(&["empty"], lines.join("\n")).exits(0).last_line(),
        "[6, 0, true]"
    );
}

#[cfg(unix)]
#[test]
fn a_class_that_outlived_its_declaration_is_saved() {
    let folder = Folder::new();
    let mut terminal = crate::terminal::Terminal::open(
        folder.write("cat.rhai", "class(\"cat\", \"person\"); make_cat(\"tom\");"),
        &["cat.rhai"],
    );
    terminal.types("[6 * 7]\r").sees("[42]");
    folder.write("cat.rhai", "");
    terminal.types(":save cat.json\r").sees("Saved");
    terminal.leaves();
    assert_eq!(folder.run(&["cat.json"], "ask tom person?").text, "#t\n");
}

#[test]
fn slots_are_matched_by_name() {
    let edited = saved_cat()
        .replace(r#"mood: \"calm\""#, "age: 3")
        .replace("this.mood", "this.age");
    let run = Folder::new()
        .write("cat.json", edited)
        .run(&["cat.json"], "ask tom fall\nask tom feel");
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
        (
            save.replace("\"version\": 3", "\"version\": 4, \"new\": 0"),
            "version 4, from a newer askworld",
        ),
        (
            save.replace("\"lives\":8", "\"lives\":{\"object\":99}"),
            "mentions object 99",
        ),
        (save.replace("\"lives\":8", &deep), "nested more than"),
        (
            save.replace("\"name\":\"tom\"", "\"name\":\"tom\",\"contents\":[11]"),
            "would contain itself",
        ),
        (
            save.replace("\"id\":11", "\"id\":15"),
            "object 11 is missing",
        ),
        (
            save.replace("fn cat.fall()", "fn cat.fall("),
            "syntax error",
        ),
    ];
    for (text, cause) in cases {
        let run = Folder::new().write("bad.json", text).run(
            &["empty"],
            "make_thing(\"rock\");\n:restore bad.json\nthe(\"rock\")",
        );
        assert_eq!(
            run.says("cannot restore `bad.json`")
                .says(cause)
                .last_line(),
            "#<thing rock>"
        );
    }
}

#[test]
fn saving_never_overwrites_other_work_and_restoring_can_be_undone() {
    let folder = Folder::new();
    let run = folder.write("notes.json", "{}").run(
        &["empty"],
        ":save notes.json\n:save a.json\nmake_thing(\"rock\");\n:restore a.json\n:undo\nthe(\"rock\")",
    );
    assert_eq!(
        run.says("`notes.json` is not a save").last_line(),
        "#<thing rock>"
    );
    assert_eq!(folder.read("notes.json"), "{}");
}

#[test]
fn reading_a_line_keeps_what_came_before_it() {
    let run = askworld(
        &["empty"],
        "make_thing(\"a\"); read_line(); make_thing(\"b\"); throw 1\nanswer\nobjects(\"thing\")",
    );
    assert_eq!(run.last_line(), "[#<thing a>]");
}

#[test]
fn the_fixtures_of_every_version_open_for_good() {
    askworld(&["test", project("tests/fixtures").to_str().unwrap()], "")
        .exits(0)
        .says("7 passed");
}

#[test]
fn closures_come_back_with_their_variables_and_bound_methods_with_their_object() {
    let past = "fn counter() { let n = 0; [|| { n += 1; n }, || n] }
        let pair = counter(); let m = #{ hp: 10, hit: |d| d * 2 };
        pair[0].call(); m.hp -= roll(1, 9);
        let named = get_method(make_thing(`no ${roll(1, 1000000)}`), \"name\");\n";
    let future = "[pair[0].call(), pair[1].call(), m.hp, call(m.hit, 2), named.call(), objects(\"thing\").len()]\n";
    let folder = Folder::new();
    let original = folder.run(&["empty"], format!("{past}:save s.json\n{future}"));
    assert!(original.exits(0).last_line().starts_with("[2, 2, "));
    assert_eq!(
        folder.run(&["s.json"], future).exits(0).last_line(),
        original.last_line()
    );
}

#[test]
fn a_save_names_what_it_could_not_keep() {
    askworld(&["empty"], "let letters = \"abc\".chars();\n:save s.json")
        .exits(0)
        .says("`letters`");
}

#[test]
fn a_read_only_save_and_a_file_that_only_mentions_saves_are_left_alone() {
    let folder = Folder::new();
    folder.run(&["empty"], ":save kept.json").exits(0);
    let (before, mut permissions) = (
        folder.read("kept.json"),
        folder.path("kept.json").metadata().unwrap().permissions(),
    );
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("kept.json"), permissions).unwrap();
    folder
        .run(&["empty"], "make_thing();\n:save kept.json")
        .exits(1)
        .says("read-only");
    assert_eq!(folder.read("kept.json"), before);

    let notes = format!("My notes. A save looks like this:\n{before}");
    folder
        .write("notes.json", &notes)
        .run(&["empty"], ":save notes.json")
        .exits(1)
        .says("is not a save");
    assert_eq!(folder.read("notes.json"), notes);
}

#[test]
fn a_moved_save_follows_its_scripts_once_one_is_loaded_over_it() {
    let cat =
        |sound: &str| format!(r#"class("cat"); fn cat.cry() {{ "{sound}" }} make_cat("tom");"#);
    let folder = Folder::new();
    folder
        .write("old/cat.rhai", cat("meow"))
        .run(&["old/cat.rhai"], ":save cat.json")
        .exits(0);
    std::fs::remove_dir_all(folder.path("old")).unwrap();
    folder.write("new/cat.rhai", cat("purr"));
    folder
        .run(&["cat.json"], ":reload\nask tom cry")
        .says("if it has moved, `:load` it")
        .says("meow");
    let moved = folder.run(
        &["cat.json", "--load", "new/cat.rhai"],
        "ask tom cry\nobjects(\"cat\").len()",
    );
    assert_eq!(moved.exits(0).says("purr").last_line(), "1");
}
