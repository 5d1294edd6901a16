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
        Self::with_flags(folder, &[world])
    }

    fn with_flags(folder: Folder, args: &[&str]) -> Self {
        let mut command = folder.command(&[args, &["--json"]].concat());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut desk = Self {
            folder,
            replies: BufReader::new(child.stdout.take().unwrap()),
            child,
        };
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
        self.output(":reload")
            .iter()
            .filter_map(|line| line.strip_prefix("note: "))
            .map(String::from)
            .collect()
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

fn waits(line: usize) -> [String; 1] {
    [format!(
        "the edit at w.rhai:{line} would redo what is already built, so it waits for `:replay`"
    )]
}

#[test]
fn comments_layout_and_order_are_no_edit() {
    let mut desk = Desk::new(HOUSE);
    assert_eq!(
        desk.edits(
            "// The start.",
            "// Here.\n\n/// Twice; or more.\nfn twice(n) { 2 * n }"
        ),
        NO_NOTES
    );
    let (lamp, cat) = (
        "install_object(lamp, hall);\n",
        "install_object(make_cat(\"tom\"), yard);\n",
    );
    assert_eq!(
        desk.edits(&format!("{lamp}{cat}"), &format!("  {cat}{lamp}")),
        NO_NOTES
    );
    assert_eq!(
        desk.edits(
            "(1, lamp, \"say\", \"flicker\");",
            "(1,lamp, // Often.\n\"say\", \"flicker\")"
        ),
        NO_NOTES
    );
    assert_eq!(
        desk.output(":tick"),
        ["[Clock] Tick 1", "tom meows", "flicker"]
    );
}

#[test]
fn a_renamed_object_keeps_its_state_and_is_not_made_twice() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&["ask tom move-to hall"]);
    assert_eq!(
        desk.edits("\"tom\"", "\"tim\""),
        ["`tom` is now called `tim`"]
    );
    assert_eq!(
        desk.edits("\"lamp\"", "\"torch\""),
        ["`lamp` is now called `torch`"]
    );
    assert_eq!(
        desk.value("names_of(the(\"hall\").things())"),
        json!(["torch", "tim"])
    );
    assert_eq!(
        desk.output(":tick"),
        ["[Clock] Tick 1", "tim meows", "flicker"]
    );
    assert_eq!(
        desk.types(&[":undo 3"])
            .value("[exists(\"tom\"), exists(\"tim\")]"),
        json!([true, false])
    );
}

#[test]
fn a_renaming_may_come_with_other_edits() {
    let mut desk = Desk::new(
        "class(\"box\", \"thing\"); make_place(\"hall\");\nlet it = make_box(\"box\");\nit.install(the(\"hall\"));",
    );
    let text = desk.folder.read("w.rhai");
    assert_eq!(
        desk.edits(&text, &text.replace("hall", "lobby")),
        ["`hall` is now called `lobby`"]
    );
    let notes = desk.edits(
        "make_box(\"box\")",
        "make_box(\"chest\", #{ description: \"Oak.\" })",
    );
    assert_eq!(notes, ["`box` is now called `chest`"]);
    assert_eq!(desk.value("the(\"chest\").description()"), "Oak.");
    assert_eq!(
        desk.value("names_of(the(\"lobby\").things() + objects(\"box\"))"),
        json!(["chest", "chest"])
    );
}

#[test]
fn a_line_like_another_is_no_renaming_while_the_old_name_stands() {
    let mut desk = Desk::new(HOUSE);
    desk.edits(
        "let lamp = make_thing(\"lamp\");",
        "let lamp = make_thing(\"rope\"); make_thing(\"lamp\", #{});",
    );
    assert_eq!(
        desk.value("names_of(objects(\"thing\"))"),
        json!(["lamp", "rope"])
    );
}

#[test]
fn added_statements_take_effect_once() {
    let mut desk = Desk::new(HOUSE);
    assert_eq!(
        desk.adds(
            "install_object(make_thing(\"lamp\"), yard); install_object(make_thing(), yard);"
        ),
        NO_NOTES
    );
    assert_eq!(desk.adds("can_go(hall, \"out\", yard);"), NO_NOTES);
    assert_eq!(desk.adds("after(1, lamp, \"say\", \"pop\");"), NO_NOTES);
    assert_eq!(desk.adds("fn other() {}"), NO_NOTES);
    assert_eq!(
        desk.value("[objects(\"thing\").len(), the(\"hall\").exits()]"),
        json!([3, ["out"]])
    );
}

#[test]
fn a_block_may_be_pasted_with_its_variable() {
    let room = |name| {
        format!(
            "let room = make_place(\"{name}\");\ninstall_object(make_thing(\"torch\"), room);\n"
        )
    };
    let mut desk = Desk::new(&["hall", "den"].map(room).concat());
    assert_eq!(
        desk.edits(&room("hall"), &["yard", "hall"].map(room).concat()),
        NO_NOTES
    );
    assert_eq!(
        desk.types(&[":save s.json", ":restore s.json"])
            .adds(&room("loft")),
        NO_NOTES
    );
    assert_eq!(
        desk.adds("install_object(make_thing(\"trunk\"), room);"),
        NO_NOTES
    );
    assert_eq!(
        desk.value("objects(\"place\").map(|it| it.things().len())"),
        json!([1, 1, 1, 2])
    );
}

#[test]
fn what_was_tried_at_the_prompt_is_not_done_again_by_the_file() {
    let mut desk = Desk::new(HOUSE);
    let tried = "every(1, the(\"tom\"), \"say\", \"purr\"); make_cat(\"kit\");";
    assert_eq!(desk.types(&[tried]).adds(tried).len(), 1);
    assert_eq!(
        desk.output(":tick")
            .iter()
            .filter(|line| line.contains("purr"))
            .count(),
        1
    );
    assert_eq!(desk.value("objects(\"cat\").len()"), 2);
}

#[test]
fn an_edit_that_would_redo_something_waits_and_says_where() {
    let mut desk = Desk::new(&format!("{HOUSE}make_thing();\n"));
    assert_eq!(desk.edits("flicker", "flare"), waits(8));
    assert_eq!(desk.edits("flare", "glow"), waits(8));
    assert_eq!(
        desk.edits("make_thing();", "make_thing(#{ aliases: [\"it\"] });"),
        NO_NOTES
    );
    assert!(
        desk.output(":inspect thing-2")
            .concat()
            .contains("[\"it\"]")
    );
    assert_eq!(
        desk.edits(
            "make_thing(#{ aliases: [\"it\"] });",
            "make_thing(#{ aliases: [\"it\"] }).say(1);"
        ),
        waits(9)
    );
    assert_eq!(
        desk.output(":tick"),
        ["[Clock] Tick 1", "tom meows", "flicker"]
    );
    assert_eq!(desk.value("objects(\"thing\").len()"), 2);
    assert!(desk.output(":replay").contains(&"glow".into()));
}

#[test]
fn a_deleted_statement_is_told_of_and_may_come_back() {
    let mut desk = Desk::new(HOUSE);
    let note = r#"w.rhai no longer has `every(1, lamp, "say", "flicker");`, but the effect stays until `:replay`"#;
    assert_eq!(desk.edits("every", "// every"), [note]);
    assert_eq!(desk.edits("// every", "every"), NO_NOTES);
    assert_eq!(
        desk.output(":tick"),
        ["[Clock] Tick 1", "tom meows", "flicker"]
    );
}

#[test]
fn a_reload_tells_what_it_takes_away() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&["fn cat.clock_tick() {}"]);
    assert_eq!(
        desk.edits("meows", "mews"),
        ["w.rhai replaces `cat.clock_tick`, which was typed at the prompt"]
    );
    let notes = desk.edits(
        HOUSE.replace("meows", "mews").as_str(),
        &HOUSE.replace("cat", "kitten"),
    );
    assert_eq!(
        notes[1],
        "`tom` is still of the class `cat`, which w.rhai no longer declares"
    );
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
        assert_eq!(
            desk.types(&[":save s.json", ":restore s.json"]).value(fits),
            json!([false, true])
        );
        assert_eq!(desk.adds("// Again."), NO_NOTES);
        assert_eq!(desk.value(fits), json!([false, true]));
    }
}

#[test]
fn a_replay_undoes_only_what_was_undone() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&["let save = 1;", "save = 2;", ":replay", ":undo"])
        .edits("meows", "mews");
    desk.types(&[":undo", "save += 10;", ":undo", ":replay"]);
    assert_eq!(desk.value("save"), 2);
}

#[test]
fn a_replay_restores_each_save_as_it_was_and_writes_none() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&[
        ":save s.json",
        ":tick 5",
        ":restore s.json",
        ":tick",
        ":save s.json",
    ]);
    let saved = desk.folder.read("s.json");
    desk.edits("meows", "mews");
    assert_eq!(desk.types(&[":replay"]).value("the(\"clock\").time()"), 1);
    assert_eq!(desk.folder.read("s.json"), saved);
}

#[test]
fn a_replay_from_a_save_uses_the_edited_files() {
    let folder = Folder::new();
    folder
        .write("w.rhai", HOUSE)
        .run(&["w.rhai"], ":save s.json")
        .exits(0);
    let mut desk = Desk::open(folder, "s.json");
    desk.types(&[":tick", ":save s.json"])
        .edits("meows", "mews");
    assert_eq!(
        desk.output(":replay")[2..5],
        ["> :tick", "[Clock] Tick 1", "tom mews"]
    );
}

#[test]
fn a_replayed_undo_stays_with_its_own_command() {
    let mut desk = Desk::new("fn poke(n) { n + 100 } fn peek() {}");
    desk.types(&["let n = 1;", "n = poke(n);", "peek();", ":undo", "n += 1;"]);
    desk.edits("n + 100 } fn peek() {", "n } fn peek() { make_thing(); ");
    assert_eq!(desk.types(&[":replay"]).value("n"), 2);
}

#[test]
fn statements_may_move_to_another_file() {
    let mut desk = Desk::new(&format!("{HOUSE}make_thing();"));
    desk.folder.write("house.rhai", desk.folder.read("w.rhai"));
    assert_eq!(
        desk.edits(&desk.folder.read("w.rhai"), "import \"house\";"),
        NO_NOTES
    );
    std::fs::rename(
        desk.folder.path("house.rhai"),
        desk.folder.path("home.rhai"),
    )
    .unwrap();
    assert_eq!(
        desk.edits("house", "home"),
        ["w.rhai no longer imports \"house\", but that stays loaded until `:replay`"]
    );
    assert_eq!(
        desk.output(":tick"),
        ["[Clock] Tick 1", "tom meows", "flicker"]
    );
    assert_eq!(desk.value("objects(\"thing\").len()"), 2);
}

#[test]
fn two_files_may_say_the_same_thing() {
    let mut desk = Desk::new("make_thing(\"coin\");");
    desk.folder.write("more.rhai", "make_thing(\"coin\");");
    assert_eq!(
        desk.types(&[":load more.rhai"])
            .value("objects(\"thing\").len()"),
        2
    );
}

#[test]
fn a_save_takes_edited_code_from_another_folder() {
    let (home, away) = (Folder::new(), Folder::new());
    home.write("w.rhai", HOUSE)
        .run(&["w.rhai"], ":save s.json")
        .exits(0);
    away.write("s.json", home.read("s.json"))
        .write("w.rhai", HOUSE.replace("meows", "mews"));
    assert_eq!(
        away.run(&["s.json", "--load", "w.rhai"], ":tick").text,
        "[Clock] Tick 1\ntom mews\nflicker\n"
    );
}

#[test]
fn what_came_from_the_dice_or_the_world_is_kept() {
    let mut desk = Desk::new(
        "let code = roll(1, 1000000); const CODE = code; const GEMS = objects(\"thing\").len();
        let timer = every(1, the(\"clock\"), \"name\"); const TIMER = timer;
        fn secrets() { [global::CODE, global::GEMS] } fn stop() { cancel(global::TIMER) }
        fn object.open(n) {} requires(\"object.open\", \"the code is right\", |n| n == code);\n",
    );
    let secrets = desk.value("secrets()");
    desk.types(&["make_thing();", ":save s.json", ":restore s.json"]);
    assert_eq!(desk.adds("// Edited."), NO_NOTES);
    assert_eq!(desk.value("secrets()"), secrets);
    assert_eq!(
        desk.value("[attempt(the(\"clock\"), \"open\", secrets()[0]).ok, stop()]"),
        json!([true, true])
    );
}

#[test]
fn an_edit_reaches_what_uses_it() {
    let mut desk = Desk::new(
        "const BASE = 2; const LIFE = BASE + roll(0, 1); fn life() { global::LIFE }
        const ROOMS = 1; fn build(i) { make_place(`room ${i}`) } fn build_all() { for i in 0..global::ROOMS { build(i); } }
        build_all();\n",
    );
    assert_eq!(desk.edits("BASE = 2", "BASE = 50"), NO_NOTES);
    assert_eq!(desk.value("life() >= 50"), true);
    assert_eq!(desk.edits("ROOMS = 1", "ROOMS = 2"), waits(3));
    assert_eq!(desk.edits("${i}`)", "${i}`).describe(\"Bare.\")"), waits(3));
}

#[test]
fn tracing_outlasts_a_restore() {
    let mut desk = Desk::new(HOUSE);
    desk.types(&[":save s.json", ":trace tom", ":restore s.json"]);
    assert!(desk.output("ask tom name")[0].starts_with("prompt -> tom.name()"));
}

#[test]
fn an_edited_slot_value_takes_effect_unless_play_has_changed_it() {
    let mut desk = Desk::new(
        r#"class("box", "thing", #{ weight: 1 }); fn box.weigh(n) { this.weight += n; this.weight }
        make_box("a", #{ description: "Oak.", aliases: ["crate"], weight: 10 });"#,
    );
    assert_eq!(desk.edits("Oak.", "Elm."), NO_NOTES);
    assert_eq!(desk.edits("crate", "case"), NO_NOTES);
    assert_eq!(desk.edits("weight: 10", "weight: 20"), NO_NOTES);
    let state = "[the(\"a\").description(), the(\"a\").aliases(), the(\"a\").weigh(1)]";
    assert_eq!(desk.value(state), json!(["Elm.", ["case"], 21]));
    assert_eq!(desk.edits("weight: 20", "weight: 30").len(), 1);
    assert_eq!(desk.value("the(\"a\").weigh(0)"), 21);
}

#[test]
fn a_quote_inside_a_text_hides_no_name() {
    let mut desk = Desk::new(
        "class(\"bin\", \"object\", #{ n: 0 }); fn bin.put(what, n) { this.n += n; } fn bin.count() { this.n } let b = make_bin(\"b\");\nlet n = 1;\nb.put(\"6\\\" nail\", n);\n",
    );
    assert_eq!(desk.edits("n = 1", "n = 2"), NO_NOTES);
    assert_eq!(desk.value("the(\"b\").count()"), 2);
    desk.types(&["the(\"b\").put(\"screw\", 5);"]);
    assert_eq!(desk.edits("n = 2", "n = 3"), waits(3));
}

#[test]
fn undo_forgets_old_reloads_and_definitions_before_memory_runs_out() {
    let functions = |edit: usize| {
        (0..1500)
            .map(|n| format!("fn f{n}(x) {{ x + {n} * {edit} }}\n"))
            .collect::<String>()
    };
    let folder = Folder::new();
    folder.write("a.rhai", functions(1));
    let mut desk = Desk::with_flags(folder, &["a.rhai", "--max-memory", "24M"]);
    for edit in 2..40 {
        desk.folder.write("a.rhai", functions(edit));
        desk.reply(":reload");
    }
    for n in 0..1500 {
        desk.reply(&format!("fn g{n}() {{ {n} }}"));
    }
    desk.reply(":undo");
    assert_eq!(desk.value("[f1(0), g1498()]"), json!([39, 1498]));
}

#[test]
fn a_class_declared_at_the_prompt_outlasts_an_edit_elsewhere_in_its_file() {
    let folder = Folder::new();
    let typed =
        "class(\"cat\", #{ v: 1, lives: 9 }); fn cat.lives() { this.lives }\n:save s.json\n";
    folder
        .write("w.rhai", "class(\"cat\", #{ v: 1 }); make_cat(\"tom\");")
        .run(&["w.rhai"], typed)
        .exits(0);
    let input = ":reload\n:save t.json\n:restore t.json\nthe(\"tom\").lives()\n";
    folder.write(
        "w.rhai",
        "// A comment.\nclass(\"cat\", #{ v: 1 }); make_cat(\"tom\");",
    );
    assert_eq!(folder.run(&["s.json"], input).exits(0).last_line(), "9");
    folder.write("w.rhai", "class(\"cat\", #{ v: 2 }); make_cat(\"tom\");");
    folder
        .run(&["s.json"], input)
        .says("replaces the class `cat`, which was declared at the prompt")
        .says("no slot `lives`");
}

#[test]
fn an_imported_file_that_was_edited_leaves_with_its_import() {
    let mut desk = Desk::new("");
    desk.folder.write("shed.rhai", "make_thing(\"spade\");");
    desk.folder.write("w.rhai", "import \"shed\";");
    desk.output(":reload");
    desk.folder
        .write("shed.rhai", "make_thing(\"spade\"); // Edited.");
    desk.output(":reload");
    assert_eq!(desk.value("exists(\"spade\")"), true);
    desk.edits("import \"shed\";", "");
    desk.output(":restart");
    assert_eq!(desk.value("exists(\"spade\")"), false);
}

#[test]
fn an_edit_after_a_restore_does_not_claim_to_remake_the_built_in_world() {
    let folder = crate::harness::Folder::new();
    folder.write("g.rhai", "fn size() { 1 }");
    folder
        .run(&["campus", "--guest", "g.rhai"], ":save s.json")
        .exits(0);
    let run = folder
        .write("g.rhai", "fn size() { 2 }")
        .run(&["s.json"], ":load g.rhai");
    run.exits(0).never_says("also make");
}
