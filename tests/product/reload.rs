//! Each kind of edit to a running world, and what `:replay` makes of the commands so far.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value as Json, json};

use crate::harness::Folder;

const HOUSE: &str = r#"class("cat", "person");
fn cat.clock_tick() { print(`${this.name()} meows`); }
let hall = make_place("hall"); // The start.
let yard = make_place("yard");
let lamp = make_thing("lamp");
install_object(lamp, hall);
install_object(make_cat("tom"), yard);
every(1, lamp, "say", "flicker");
"#;

/// A prompt that stays open while its file is edited.
struct Desk {
    folder: Folder,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Desk {
    fn new(text: &str) -> Self {
        let folder = Folder::new();
        folder.write("w.rhai", text);
        Self::open(folder, "w.rhai")
    }

    fn open(folder: Folder, world: &str) -> Self {
        let mut command = folder.command(&[world, "--json"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut desk = Self { folder, replies: BufReader::new(child.stdout.take().unwrap()), child };
        // No edit may come before the file has loaded.
        desk.reply("0");
        desk
    }

    #[track_caller]
    fn reply(&mut self, line: &str) -> Json {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        let mut text = String::new();
        self.replies.read_line(&mut text).unwrap();
        let reply: Json = serde_json::from_str(&text).unwrap();
        assert_eq!(reply["ok"], true, "{reply}");
        reply
    }

    #[track_caller]
    fn types(&mut self, lines: &[&str]) -> &mut Self {
        for line in lines {
            self.reply(line);
        }
        self
    }

    #[track_caller]
    fn value(&mut self, line: &str) -> Json {
        self.reply(line)["value"].take()
    }

    #[track_caller]
    fn output(&mut self, line: &str) -> Vec<String> {
        serde_json::from_value(self.reply(line)["output"].take()).unwrap()
    }

    /// Answers the notes of the reload.
    #[track_caller]
    fn edits(&mut self, old: &str, new: &str) -> Vec<String> {
        let text = self.folder.read("w.rhai");
        assert!(text.contains(old));
        self.folder.write("w.rhai", text.replacen(old, new, 1));
        self.output(":reload").iter().filter_map(|line| line.strip_prefix("note: ")).map(String::from).collect()
    }

    #[track_caller]
    fn adds(&mut self, statement: &str) -> Vec<String> {
        let text = self.folder.read("w.rhai");
        self.edits(&text, &format!("{text}{statement}\n"))
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        drop(self.child.wait());
    }
}

const NO_NOTES: [&str; 0] = [];

#[test]
fn comments_layout_and_order_are_no_edit() {
    let mut desk = Desk::new(HOUSE);
    assert_eq!(desk.edits("// The start.", "// Here.\n\n/// Twice; or more.\nfn twice(n) { 2 * n }"), NO_NOTES);
    let (lamp, cat) = ("install_object(lamp, hall);\n", "install_object(make_cat(\"tom\"), yard);\n");
    assert_eq!(desk.edits(&format!("{lamp}{cat}"), &format!("  {cat}{lamp}")), NO_NOTES);
    assert_eq!(desk.output(":tick"), ["[Clock] Tick 1", "tom meows", "flicker"]);
}

#[test]
fn a_renamed_object_keeps_its_state_and_is_not_made_twice() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&["ask tom move-to hall"]);
    assert_eq!(desk.edits("\"tom\"", "\"tim\""), ["`tom` is now called `tim`"]);
    assert_eq!(desk.edits("\"lamp\"", "\"torch\""), ["`lamp` is now called `torch`"]);
    assert_eq!(desk.value("names_of(the(\"hall\").things())"), json!(["torch", "tim"]));
    assert_eq!(desk.output(":tick"), ["[Clock] Tick 1", "tim meows", "flicker"]);
    assert_eq!(desk.types(&[":undo 3"]).value("[exists(\"tom\"), exists(\"tim\")]"), json!([true, false]));
}

#[test]
fn a_line_like_another_is_no_renaming_while_the_old_name_stands() {
    let mut desk = Desk::new(HOUSE);
    desk.edits("let lamp = make_thing(\"lamp\");", "let lamp = make_thing(\"rope\"); make_thing(\"lamp\", #{});");
    assert_eq!(desk.value("names_of(objects(\"thing\"))"), json!(["lamp", "rope"]));
}

#[test]
fn added_statements_take_effect_once() {
    let mut desk = Desk::new(HOUSE);
    assert_eq!(desk.adds("install_object(make_thing(\"lamp\"), yard); install_object(make_thing(), yard);"), NO_NOTES);
    assert_eq!(desk.adds("can_go(hall, \"out\", yard);"), NO_NOTES);
    assert_eq!(desk.adds("fn other() {}"), NO_NOTES);
    assert_eq!(desk.value("[objects(\"thing\").len(), the(\"hall\").exits()]"), json!([3, ["out"]]));
}

#[test]
fn what_was_tried_at_the_prompt_is_not_done_again_by_the_file() {
    let mut desk = Desk::new(HOUSE);
    let tried = "every(1, the(\"tom\"), \"say\", \"purr\"); make_cat(\"kit\");";
    assert_eq!(desk.types(&[tried]).adds(tried).len(), 1);
    assert_eq!(desk.output(":tick").iter().filter(|line| line.contains("purr")).count(), 1);
    assert_eq!(desk.value("objects(\"cat\").len()"), 2);
}

#[test]
fn an_edit_that_would_redo_something_waits_and_says_where() {
    let mut desk = Desk::new(&format!("{HOUSE}make_thing();\n"));
    let waits =
        |line| [format!("the edit at w.rhai:{line} would redo what is already built, so it waits for `:replay`")];
    assert_eq!(desk.edits("flicker", "flare"), waits(8));
    assert_eq!(desk.edits("flare", "glow"), waits(8));
    assert_eq!(desk.edits("make_thing();", "make_thing(#{ aliases: [\"it\"] });"), waits(9));
    assert_eq!(desk.output(":tick"), ["[Clock] Tick 1", "tom meows", "flicker"]);
    assert_eq!(desk.value("objects(\"thing\").len()"), 2);
    assert!(desk.output(":replay").contains(&"glow".into()));
}

#[test]
fn a_deleted_statement_is_told_of_and_may_come_back() {
    let mut desk = Desk::new(HOUSE);
    let note = r#"w.rhai no longer has `every(1, lamp, "say", "flicker");`, but the effect stays until `:replay`"#;
    assert_eq!(desk.edits("every", "// every"), [note]);
    assert_eq!(desk.edits("// every", "every"), NO_NOTES);
    assert_eq!(desk.output(":tick"), ["[Clock] Tick 1", "tom meows", "flicker"]);
}

#[test]
fn a_reload_tells_what_it_takes_away() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&["fn cat.clock_tick() {}"]);
    assert_eq!(desk.edits("meows", "mews"), ["w.rhai replaces `cat.clock_tick`, which was typed at the prompt"]);
    let notes = desk.edits(HOUSE.replace("meows", "mews").as_str(), &HOUSE.replace("cat", "kitten"));
    assert_eq!(notes[1], "`tom` is still a `cat`, a class that w.rhai no longer declares");
}

#[test]
fn variables_keep_their_own_objects_through_reload_and_restore() {
    for name in ["", "\"key\""] {
        let mut desk = Desk::new(&format!(
            "class(\"lock\"); fn lock.turn(key) {{}} make_lock(\"lock\");
            let first = make_thing({name});
            let second = make_thing({name});
            requires(\"lock.turn\", \"it fits\", |key| key == second);\n"
        ));
        let fits = "objects(\"thing\").map(|key| attempt(the(\"lock\"), \"turn\", key).ok)";
        assert_eq!(desk.adds("// Edited."), NO_NOTES);
        assert_eq!(desk.value(fits), json!([false, true]));
        assert_eq!(desk.types(&[":save s.json", ":restore s.json"]).value(fits), json!([false, true]));
        assert_eq!(desk.adds("// Again."), NO_NOTES);
        assert_eq!(desk.value(fits), json!([false, true]));
    }
}

#[test]
fn a_replay_undoes_only_what_was_undone() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&["let save = 1;", "save = 2;", ":replay", ":undo"]).edits("meows", "mews");
    desk.types(&[":undo", "save += 10;", ":undo", ":replay"]);
    assert_eq!(desk.value("save"), 2);
}

#[test]
fn a_replay_restores_each_save_as_it_was_and_writes_none() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&[":save s.json", ":tick 5", ":restore s.json", ":tick", ":save s.json"]);
    let saved = desk.folder.read("s.json");
    desk.edits("meows", "mews");
    assert_eq!(desk.types(&[":replay"]).value("the(\"clock\").time()"), 1);
    assert_eq!(desk.folder.read("s.json"), saved);
}

#[test]
fn a_replay_from_a_save_uses_the_edited_files() {
    let folder = Folder::new();
    folder.write("w.rhai", HOUSE).run(&["w.rhai"], ":save s.json").exits(0);
    let mut desk = Desk::open(folder, "s.json");
    desk.types(&[":tick", ":save s.json"]).edits("meows", "mews");
    assert_eq!(desk.output(":replay")[2..5], ["> :tick", "[Clock] Tick 1", "tom mews"]);
}

#[test]
fn tracing_outlasts_a_restore() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&[":save s.json", ":trace tom", ":restore s.json"]);
    assert!(desk.output("ask tom name")[0].starts_with("prompt -> tom.name()"));
}
